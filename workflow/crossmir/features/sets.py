"""The feature sets of Lopes et al. 2016 (Tables 1 and 2) and Yousef et al. 2017, as lists of names."""

from collections.abc import Mapping, Sequence
from itertools import product

from crossmir.paths import project_file

MOTIF_FILE = project_file("resources", "ss_motifs.txt")
"""FS5's motifs, one a line, best first. Code digests do not cover it, so rules list it as an input."""

MOTIFS = tuple(MOTIF_FILE.read_text(encoding="utf-8").split())
DINUCLEOTIDES = tuple(f"%{first}{second}" for first, second in product("ACGU", repeat=2))
TRIPLETS = tuple(map("".join, product("AGCU", ".(", ".(", ".(")))
KMER_NAMES = tuple("".join(word) for k in (1, 2, 3) for word in product("ACGU", repeat=k))
INFORMATION_NAMES = (
    *("MI", *(f"MI_{word}" for word in KMER_NAMES if len(word) == 2)),
    *("CMI", *(f"CMI_{word}" for word in KMER_NAMES if len(word) == 3)),
    *("Shannon2", "Shannon3", "Gibbs2", "Gibbs3", "DKL"),
)

_Z_SCORES = ("zG", "zP", "zQ", "zD", "zF")
_FS3 = ("MFEI1", "MFEI2", "dG", "dP", "dQ", "dD", "dF")
_FS1 = (
    *("%G+C", *DINUCLEOTIDES, *_FS3, *_Z_SCORES),
    *("MFEI3", "MFEI4", "NEFE", "Freq", "Diversity", "Diff", "dH", "dH/L", "dS", "dS/L", "Tm", "Tm/L"),
    *("|A-U|/L", "|G-C|/L", "|G-U|/L", "Avg_Bp_Stem", "%(A-U)/stems", "%(G-C)/stems", "%(G-U)/stems"),
)
_SELECT = (
    *("MFEI1", "MFEI2", "dG", "dQ", "dF", "MFEI3", "NEFE", "Diff", "dS", "dS/L"),
    *("|G-C|/L", "|G-U|/L", "%(G-U)/stems"),
)
_FS2 = (
    *_SELECT,
    *("%G+C", "zD", "MFEI4", "Diversity", "|A-U|/L", "Avg_Bp_Stem", "%(A-U)/stems", "%(G-C)/stems"),
)
_FS6 = (*TRIPLETS, "MFE", "p")
_SS1 = tuple(name for name in _FS1 if name not in _Z_SCORES)
_SS7 = ("stack_A", "stack_U", "stack_G", "stack_C", "loops", "dm", "orf")


def _in_column_order(*names: str) -> tuple[str, ...]:
    return tuple(sorted(names, key=(*_FS1, *_FS6, *_SS7).index))


FEATURE_SETS: Mapping[str, Sequence[str]] = {
    "FS1": _FS1,
    "FS2": _in_column_order(*_FS2),
    "FS3": _FS3,
    "FS4": TRIPLETS,
    "FS5": MOTIFS,
    "FS6": _FS6,
    "FS7": _in_column_order(*_FS2, *_SS7),
    "SELECT": _SELECT,
    "Ss1": _SS1,
    "Ss7": _SS7,
    "Hyb37": (*_FS3, *_SS7),
    "HybS7": (*_SELECT, *_SS7),
    "Hyb17": (*_SS1, *_SS7),
    "unique85": (*_FS1, *_FS6, "loops", "dm", "orf"),  # the paper counts stacking triplets as triplets
    "kmers": KMER_NAMES,
    "it": INFORMATION_NAMES,  # without the four Markov scores, which need two trained classes
}
