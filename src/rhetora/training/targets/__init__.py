"""What documents teach, as arrays for the network."""
