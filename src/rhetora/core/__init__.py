"""The data model, and what every layer shares: labels, errors and files."""
