"""The paper's experiments (section 5)."""
