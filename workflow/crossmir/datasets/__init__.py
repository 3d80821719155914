"""What all parts share: sources, taxonomy, families and reference miRNAs."""
