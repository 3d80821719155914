"""The defaults of the commands and functions. This imports nothing, so that ``--help`` stays quick."""

from typing import Final

SEED: Final = 1
FEATURE_SET: Final = "FS1"
SHUFFLES: Final = 128
CANDIDATE_PRIOR: Final = "1:10"
GENOME_PRIOR: Final = "1:10000"
KINGDOM: Final = "animal"
MIN_PROBABILITY: Final = 0
GENE_PROBABILITY: Final = 0.5
CONFIDENCE: Final = 0.9
