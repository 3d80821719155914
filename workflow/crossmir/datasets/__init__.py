"""Sources, taxonomy, pseudo hairpins and splits."""
