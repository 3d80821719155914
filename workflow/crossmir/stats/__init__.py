"""Analysis of variance, Scott-Knott clustering and classification metrics."""
