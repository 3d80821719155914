"""The genome scan, which finds precursors in long sequences."""
