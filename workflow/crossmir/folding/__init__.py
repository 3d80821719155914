"""RNA folding with ViennaRNA's energy model, in SIMD lanes."""
