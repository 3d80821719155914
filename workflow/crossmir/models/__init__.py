"""The shipped detector and origin model, and the genome scan."""
