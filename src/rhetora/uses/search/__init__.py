"""Finding the nodes of RST trees by their relation, nuclearity, words and surroundings."""
