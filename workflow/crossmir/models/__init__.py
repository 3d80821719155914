"""What ships: the detector, the origin model and the genome search."""
