"""Building and testing the shipped detector."""
