"""What the targets scan and annotate need beyond the commands."""
