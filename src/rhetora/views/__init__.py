"""Pictures of a document: `terminal`, `svg` and `html`. Each is imported on its own, when it is needed."""
