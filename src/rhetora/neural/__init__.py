"""Running a trained model: subwords and windows, then EDUs, the tree and the relations."""
