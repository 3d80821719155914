"""Analysis of variance, Scott-Knott clustering, intervals and classification metrics."""
