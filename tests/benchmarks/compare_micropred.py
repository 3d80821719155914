"""Print the comparison with microPred that docs/methods/features.md shows. Run it with PYTHONPATH=tests."""

import numpy as np
import pandas as pd
import RNA

from crossmir.features.extract import extract_features
from crossmir.features.sets import DINUCLEOTIDES, FEATURE_SETS
from crossmir.folding.mfe import fold
from crossmir.folding.structures import dot_brackets
from crossmir.sequences.encoding import pack, unpack
from crossmir.sequences.shuffle import shuffle_dinucleotides
from published_features import features_under_turner_1999, micropred

NAMES = [name for name in FEATURE_SETS["FS1"] if name not in ("%G+C", *DINUCLEOTIDES)]
MELTING = ["dH", "dH/L", "dS", "dS/L", "Tm", "Tm/L"]
MISORDERED = ["NEFE", "Freq", "Diversity", "Diff"]


def tree_distance_z(sequence, shuffles=50):
    """microPred's zF: how far the fold is from its shuffles' folds, in units of their own distances."""
    packed = pack([sequence, *unpack(shuffle_dinucleotides(pack([sequence]), shuffles, seed=1))])
    structures = dot_brackets(fold(packed).partners, packed.starts)
    native, pivot, *others = (RNA.make_tree(RNA.expand_Full(structure)) for structure in structures)
    a, b = np.array([[RNA.tree_edit_distance(tree, other) for other in others] for tree in (native, pivot)])
    return (a.mean() - b.mean()) / b.std(ddof=1)


def main():
    sequences, theirs = micropred()
    lengths = np.array([len(sequence) for sequence in sequences])
    ours = extract_features(sequences, NAMES)
    refoldable = [name for name in NAMES if name[0] != "z" and name not in MELTING]
    refolded = features_under_turner_1999(refoldable, sequences)

    suspect = np.flatnonzero((theirs["Diversity"] - lengths * theirs["dD"]).abs() > 0.03)
    impossible = (theirs["NEFE"] > theirs["dG"]).sum()
    print(f"Diversity is not L * dD in {len(suspect)} rows, from {suspect[0] + 1} to {suspect[-1] + 1}")
    print(f"The ensemble energy exceeds the MFE in {impossible} rows\n")
    theirs.loc[suspect[0] : suspect[-1], MISORDERED] = np.nan

    print("| Feature | r | Scale | r, Turner 1999 |\n| --- | --- | --- | --- |")
    for name in NAMES:
        scale = ours[name][theirs[name].notna()].abs().mean() / theirs[name].abs().mean()
        old = f"{refolded[name].corr(theirs[name]):.3f}" if name in refolded else ""
        label = name.replace("|", r"\|")
        print(f"| {label} | {ours[name].corr(theirs[name]):.2f} | {scale:.2f} | {old} |")

    gaps = ours - theirs[NAMES]
    for z, plain in ("zP", "dP"), ("zQ", "dQ"), ("zD", "dD"):
        print(f"The gap in {z} against the gap in {plain}: r = {gaps[z].corr(gaps[plain]):.2f}")
    sample = theirs["zF"][::7]
    distances = pd.Series({row: tree_distance_z(sequences[row]) for row in sample.index})
    print(f"zF of {len(sample)} rows against the z-score of dF: r = {sample.corr(ours['zF']):.2f}")
    print(f"and against tree distances: r = {sample.corr(distances):.2f}")
    implied = theirs["dH/L"] - 0.31015 * theirs["dS/L"]
    print(f"microPred's (dH - T dS) / L against our dG: r = {implied.corr(ours['dG']):.2f}")
    for label, table in ("microPred", theirs), ("crossmir", ours):
        pairs = table[["|A-U|/L", "|G-C|/L", "|G-U|/L"]].assign(base=1)
        slopes = np.linalg.lstsq(pairs, table["dS/L"])[0]
        print(f"{label}'s dS per A-U, G-C and G-U pair, and per base: {slopes.round(1)}")


if __name__ == "__main__":
    main()
