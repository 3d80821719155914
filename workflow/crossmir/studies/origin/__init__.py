"""Building and testing the shipped origin model."""
