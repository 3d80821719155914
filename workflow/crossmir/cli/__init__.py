"""The crossmir command."""
