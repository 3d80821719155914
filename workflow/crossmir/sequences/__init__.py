"""Read, encode, cluster and shuffle RNA sequences."""
