"""The detector, which says whether a hairpin is a real precursor."""
