"""Testing the genome search on real genomes."""
