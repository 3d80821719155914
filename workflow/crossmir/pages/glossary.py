"""What the page's columns and terms mean, for a reader who has the page and no manual."""

from typing import NamedTuple


class Term(NamedTuple):
    """A heading on the page, and its explanation."""

    label: str
    meaning: str


PRIOR = Term(
    "prior",
    "The odds that a candidate is real before it is looked at: 1:10 is one real precursor to ten false ones. "
    "Under a higher prior, every probability is higher.",
)

CALLS = {
    "pre-miRNA": "Its probability is 0.5 or more.",
    "rejected": "Its probability is under 0.5. Many real precursors of new families are rejected too.",
    "not scored": "It could not be judged, and its row says why.",
    "known": "At least 98 % identical to a hairpin of the reference, of any species.",
    "homologue": "It holds a mature like a known one, with the same seed.",
    "new": "No known gene or family is recognised in it.",
}

COLUMNS = {
    "location": Term("location", "Contig, first and last base counted from 1, and strand."),
    "probability": Term("probability", "That it is a miRNA precursor, from all evidence and the prior."),
    "structure_probability": Term("from structure alone", "The probability if no miRNA were known."),
    "reason": Term("reason", "What speaks against a rejected candidate. It describes, and does not decide."),
    "evidence": Term(
        "evidence",
        "What speaks for it: a known hairpin, a homologue's mature, reads, or only its structure.",
    ),
    "nearest": Term("nearest", "The known hairpin that aligns best. It need not be a relative."),
    "identity": Term("identity", "The share of identical columns in the alignment with the nearest hairpin."),
    "mature": Term("known matures", "The reference's matures that it holds exactly, the guide first."),
    "guide": Term("guide", "The arm whose mature is the working miRNA, where reads or the reference tell."),
    "seed": Term("seed", "Bases 2 to 8 of the guide or, if that is unknown, of the known matures."),
    "start": Term("precursor from", "The precursor's first base within the sequence."),
    "end": Term("precursor to", "The precursor's last base within the sequence."),
    "mfe": Term("MFE", "The free energy of the drawn structure, the most stable one, in kcal/mol."),
    "stem_pairs": Term("stem pairs", "The base pairs of the main stem."),
    "duplex_pairs": Term(
        "duplex pairs",
        "The paired bases among the stem's best 22, a mature's length. Under 16 is a weak stem.",
    ),
    "shuffle_z": Term(
        "shuffle z",
        "Shuffles are the same dinucleotides in random order. z is how many standard deviations the MFE lies "
        "from theirs, by estimate. Above -2, the hairpin is no more stable than its shuffles.",
    ),
    "copies": Term(
        "copies",
        "How many loci resemble this one, itself included. Over five suggest a transposon, and lower the "
        "probability unless it holds a conserved or curated mature.",
    ),
    "reads": Term("reads", "All reads on the precursor's strand, not normalised."),
    "reads_5p": Term("5p reads", "Those that start within two bases of the 5p mature's 5' end."),
    "reads_3p": Term("3p reads", "Those that start within two bases of the 3p mature's 5' end."),
    "precision": Term("precision", "The share of reads that start within one base of a mature's 5' end."),
    "star_seen": Term("star seen", "Whether reads of both arms form a duplex with 3' overhangs."),
    "shares_reads": Term("shares reads", "Whether most of its reads match another place too."),
    "meets_plant_criteria": Term("plant criteria", "Whether it meets all those of Axtell and Meyers (2018)."),
    "reads_log_ratio": Term("weight of reads", "What the reads added to the log odds."),
}
