"""A module for each command, with a function of the same name, or an `app` of subcommands."""
