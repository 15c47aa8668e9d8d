"""The `rhetora` command: arguments in, one library call, output out."""
