"""What the targets scan and annotate need beyond the commands, the weights of reads, and the benchmarks."""
