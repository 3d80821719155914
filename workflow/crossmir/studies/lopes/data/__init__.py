"""Each species' real and pseudo hairpins, and their samples."""
