import random
from collections import Counter, defaultdict

import numpy as np
import pytest

from crossmir.parallel import ordered_map
from crossmir.reads import mapping as mapping_module
from crossmir.reads.keys import MAX_LENGTH
from crossmir.reads.libraries import load_libraries
from crossmir.reads.mapping import MAX_PLACES, Mapper, Spans, locate
from crossmir.reads.stacks import find_stacks
from crossmir.reads.windows import reads_in_sequences
from crossmir.sequences.encoding import pack, unpack
from crossmir.sequences.strands import reverse_complement


def map_genome(libraries, contigs, size):
    mapper = Mapper(libraries)
    parts = [
        (
            contig[max(start - MAX_LENGTH, 0) : start + size + MAX_LENGTH],
            number,
            max(start - MAX_LENGTH, 0),
            start,
            start + size,
        )
        for number, contig in enumerate(contigs)
        for start in range(0, len(contig), size)
    ]

    def search(first):
        sequences, *spans = zip(*parts[first : first + 3], strict=True)
        return mapper.search(pack(sequences), Spans(*spans))

    for piece in ordered_map(search, range(0, len(parts), 3), threads=2):
        mapper.add(piece)
    return mapper.finish()


def best_places(read, contigs):
    """The oracle: the longest start of the read that is found, and its contigs, 5' ends and strands."""
    for length in range(len(read), max(len(read) - 3, 18) - 1, -1):
        places = [
            (number, at + (length - 1) * reverse, reverse)
            for reverse, word in ((False, read[:length]), (True, reverse_complement(read[:length])))
            for number, contig in enumerate(contigs)
            if word in contig
            for at in range(len(contig))
            if contig.startswith(word, at)
        ]
        if places:
            return length, places
    return 0, []


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    rng = random.Random(1)

    def bases(length):
        return "".join(rng.choices("ACGU", k=length))

    def mutated(text, rate):
        return "".join(rng.choice("ACGUN") if rng.random() < rate else base for base in text)

    repeat, arm = bases(60), bases(25)
    contigs = [
        bases(300) + "".join(mutated(repeat, 0.03) + bases(9) for _ in range(8)) + "N" * 30 + "U" * 70,
        bases(10),
        bases(23) * MAX_PLACES + bases(50) + bases(21) * (MAX_PLACES + 3),
        arm + reverse_complement(arm) + reverse_complement(repeat) + bases(40),
        bases(30),
    ]
    joined, paths, counts = "".join(contigs), [], []
    for name in "ab":
        counts.append(Counter())
        for _ in range(900):
            start = rng.randrange(len(joined) - 18)
            read = joined[start : start + rng.randint(18, 40)].replace("N", rng.choice("AU"))
            read = reverse_complement(read) if rng.random() < 0.5 else read
            counts[-1][(read + bases(rng.choice([0, 0, 1, 3, 4])))[:40]] += rng.randint(1, 9)
        paths.append(tmp_path_factory.mktemp("reads") / f"{name}.fa")
        paths[-1].write_text("".join(f">r_x{count}\n{read}\n" for read, count in counts[-1].items()))
    libraries = load_libraries(paths, adapter="none")
    reads = unpack(libraries.reads)
    table = np.array([[library[read] for library in counts] for read in reads])
    return libraries, contigs, reads, table, [best_places(read, contigs) for read in reads]


@pytest.mark.parametrize("size", [17, 200, 10_000])
def test_places_are_those_of_a_plain_search_however_the_genome_is_cut(world, size, monkeypatch):
    libraries, contigs, reads, table, truth = world
    monkeypatch.setattr(mapping_module, "_PLACEMENTS_BEFORE_PRUNING", 500)
    mapping = map_genome(libraries, contigs, size)
    assert mapping.places.tolist() == [len(places) for _, places in truth]
    assert {0, 1, MAX_PLACES, MAX_PLACES + 1} <= set(mapping.places)
    mapped = mapping.places > 0
    expected_tails = [
        len(read) - length for read, (length, places) in zip(reads, truth, strict=True) if places
    ]
    assert mapping.untemplated[mapped].tolist() == expected_tails
    assert list(zip(*locate(mapping.sites), mapping.reads, strict=True)) == sorted(
        (*place, read)
        for read, (_, places) in enumerate(truth)
        if len(places) <= MAX_PLACES
        for place in places
    )
    assert mapping.mapped_shares() == pytest.approx(table[mapped].sum(axis=0) / table.sum(axis=0))
    assert not mapping.problems()


def test_stacks_sum_the_reads_of_each_5p_end(world):
    libraries, contigs, reads, table, truth = world
    piles = defaultdict(list)
    for read, (_, places) in enumerate(truth):
        for place in places if len(places) <= MAX_PLACES else []:
            piles[place].append(read)
    totals, expected = table.sum(axis=1), []
    for (contig, position, reverse), pile in sorted(piles.items()):
        if totals[pile].sum() >= 8:
            weighted = sum(totals[read] / len(truth[read][1]) for read in pile)
            length = np.bincount([len(reads[read]) for read in pile], totals[pile]).argmax()
            expected.append((contig, reverse, position, totals[pile].sum(), weighted, length))
    stacks = find_stacks(map_genome(libraries, contigs, 500), min_reads=8)
    np.testing.assert_allclose(np.column_stack(stacks), expected)


def test_windows_hold_the_reads_that_lie_within_them(world):
    libraries, contigs, reads, table, truth = world
    mapping = map_genome(libraries, contigs, 500)
    windows = [
        (0, False, 250, 480),
        (0, True, 250, 480),
        (1, False, 0, 10),
        (2, True, 600, 900),
        (3, True, 0, 90),
    ]
    expected = sorted(
        (window, end - 1 - at if minus else at - start, reverse != minus, read)
        for window, (contig, minus, start, end) in enumerate(windows)
        for read, (length, places) in enumerate(truth)
        for number, at, reverse in places
        if number == contig
        and start <= at < end
        and start <= at + (1 - length if reverse else length - 1) < end
    )
    sequences = [
        reverse_complement(contigs[contig][start:end]) if minus else contigs[contig][start:end]
        for contig, minus, start, end in windows
    ]

    def rows(found):
        return list(zip(found.window, found.offset, found.antisense, found.read, strict=True))

    found = reads_in_sequences(mapping, pack(sequences))
    assert rows(found) == expected
    assert (found.places > MAX_PLACES).any()

    by_library = np.zeros((len(windows), 2))
    for window, offset, antisense, read in expected:
        by_library[window] += table[read] * (not antisense and 20 <= offset <= 60)
    near = found.starting_at([40] * len(windows), slack=20)
    assert found.by_library(near).tolist() == by_library.tolist()
    assert found.total(near).tolist() == by_library.sum(1).tolist()
    assert found.sequences(found.window == 1) == [reads[row[3]] for row in expected if row[0] == 1]


def test_a_library_that_does_not_map_is_explained(world):
    mapping = map_genome(world[0], ["AC" * 100], 500)
    assert ["of this species" in problem for problem in mapping.problems()] == [True, True]
    assert not len(find_stacks(mapping).reads)
    assert reads_in_sequences(mapping, pack([])).total().tolist() == []


def test_pieces_out_of_order_are_refused(world):
    libraries, contigs, *_ = world
    mapper = Mapper(libraries)
    piece = mapper.search(pack(contigs[:1]), Spans([0], [0], [0], [300]))
    mapper.add(piece)
    with pytest.raises(ValueError, match="order"):
        mapper.add(piece)
