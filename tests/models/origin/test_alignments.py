"""The side-by-side alignments, against the search's, and the substitutions that are counted from them."""

import numpy as np
import pytest

from crossmir.datasets.bundled import HAIRPINS
from crossmir.models.origin.alignments import MOST_HITS, align_shortlist
from crossmir.models.origin.evidence import gather_evidence
from crossmir.models.origin.index import Labelled, build_index
from crossmir.models.origin.references import find_taxon
from crossmir.sequences.encoding import pack
from crossmir.sequences.fasta import read_fasta
from crossmir.sequences.search import index_words, search, shortlist

SEQUENCES = [record.sequence for record in read_fasta(HAIRPINS)]
ANCESTOR = "".join(np.random.default_rng(1).choice(list("ACGU"), 90))


def mutated(*positions):
    return "".join("CGUA"["ACGU".index(b)] if k in positions else b for k, b in enumerate(ANCESTOR))


def test_scores_and_identities_are_the_searchs():
    index, queries = index_words(pack(SEQUENCES[::3])), pack([*SEQUENCES[1::90], "N" * 50, "ACGU"])
    hits = search(index, queries, MOST_HITS)
    aligned = align_shortlist(queries, index.packed, shortlist(index, queries, MOST_HITS))
    assert np.array_equal(aligned.scores, hits.scores)
    strong = hits.scores > 80
    identities = aligned.identical[strong] / (aligned.identical + aligned.different)[strong]
    # Alignments of equal score may be traced differently.
    assert np.mean(np.isclose(identities, hits.identities[strong], atol=0.01)) > 0.95


@pytest.mark.parametrize(
    ("target", "differing", "reached"),
    [
        (mutated(1, 40), [1, 40], 90),
        (ANCESTOR[10:70], [], 60),
        (ANCESTOR[:40] + "NN" + ANCESTOR[42:], [40, 41], 90),
        (ANCESTOR[:40] + "NNN" + ANCESTOR[40:], [39], 90),
    ],
)
def test_agreement_marks_each_base(target, differing, reached):
    index, query = index_words(pack([target])), pack([ANCESTOR])
    agreement = align_shortlist(query, index.packed, shortlist(index, query, MOST_HITS)).agreement[0]
    assert (np.flatnonzero(agreement < 0).tolist(), np.count_nonzero(agreement)) == (differing, reached)


@pytest.mark.parametrize(("query", "shared", "lacked"), [((20, 30), 2, 0), ((20,), 1, 1), ((50,), 0, 2)])
def test_a_clades_substitutions_are_shared_or_lacked(query, shared, lacked):
    changes = {"mmu": (20, 30, 60), "rno": (20, 30), "hsa": (), "bta": (), "gga": (70,)}
    index = build_index([Labelled(code, mutated(*at), find_taxon(code)) for code, at in changes.items()])
    counts = gather_evidence(index, [mutated(*query)]).substitutions
    rodents = index.tree.lineages.index(find_taxon("Murinae"))
    assert (counts.shared[0, rodents], counts.lacked[0, rodents]) == (shared, lacked)
    assert counts.disputed[0, rodents] == 1
    assert counts.distance[0, rodents] == pytest.approx(lacked + (50 in query), abs=0.5)
