"""Load small-RNA libraries, map their reads without an index of the genome, and find where they pile up."""
