"""Find the repeats of the genomes that a model may see, and how much rarer they are in genes."""

import numpy as np

from crossmir.models.detector.examples import Examples
from crossmir.models.detector.reading import KINGDOMS
from crossmir.models.detector.repeats import NO_REPEATS, WORD, Repeats
from crossmir.sequences.encoding import pack
from crossmir.sequences.strands import both_strands
from crossmir.sequences.words import NO_WORD, word_codes
from crossmir.studies.detector.backgrounds import GENOME_SAMPLES
from crossmir.studies.detector.folds import seen
from crossmir.studies.detector.genes import CURATED
from crossmir.studies.detector.held_out import STABLE_MARGIN, HeldOut
from crossmir.studies.detector.pools import in_full_flanks

_COPIES_PER_MB = 3
_FEWEST_COPIES = 12


def _common_words(blocks: list[str]) -> np.ndarray:
    packed = pack(blocks)
    words, copies = np.unique(word_codes(both_strands(packed), WORD), return_counts=True)
    return words[
        (words != NO_WORD) & (copies >= max(_FEWEST_COPIES, _COPIES_PER_MB * len(packed.codes) / 1e6))
    ]


def _share_of_repeats(repeats: Repeats, parts: list[Examples]) -> float:
    held = (repeats.hold(part.packed, part.stem_loops.starts, part.stem_loops.ends) for part in parts)
    return np.concatenate([[True], *held]).mean()  # one imagined repeat keeps a ratio finite


def fit_repeats(data: HeldOut) -> Repeats:
    """Count words in each seen genome. The ratio compares its species' genes with its stable stem-loops."""
    backgrounds = data.backgrounds[seen(data.backgrounds, data.fold, data.seed)]
    genomes = backgrounds[backgrounds["source"].isin(GENOME_SAMPLES)]
    words = [_common_words(blocks.tolist()) for _, blocks in genomes.groupby("source")["sequence"]]
    repeats = NO_REPEATS._replace(words=np.unique(np.concatenate(words)).astype(np.int32))

    genes = data.all_genes[seen(data.all_genes, data.fold, data.seed)]
    genes = genes[(genes["role"] == CURATED) & genes["taxon"].isin(genomes["taxon"])]
    real = [in_full_flanks(genes, kingdom).examples for kingdom in range(len(KINGDOMS))]
    pools = (data.pools[source].examples for source in genomes["source"].unique())
    false = [examples.take(examples.stem_loops.margins >= STABLE_MARGIN) for examples in pools]
    ratio = _share_of_repeats(repeats, real) / _share_of_repeats(repeats, false)
    return repeats._replace(log_ratio=np.array(min(np.log(ratio), 0)))
