"""Whose hairpin is it: placement in the tree of life, by homology and composition."""
