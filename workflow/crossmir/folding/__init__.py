"""RNA folding with ViennaRNA's energy model, one sequence per SIMD lane."""
