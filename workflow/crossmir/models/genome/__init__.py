"""Finding precursors in a genome."""
