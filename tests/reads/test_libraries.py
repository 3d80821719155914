import gzip
import random
from collections import Counter

import pytest
from xopen import xopen

from crossmir.errors import DataError
from crossmir.reads import libraries as libraries_module
from crossmir.reads.libraries import load_libraries
from crossmir.sequences.encoding import unpack
from oracles import shared_file

rng = random.Random(0)
TRUSEQ = "TGGAATTCTCGGGTGCCAAGGAACTCCAGTCAC"
NEBNEXT = "AGATCGGAAGAGCACACGTCTGAACTCCAGTCAC"
UNKNOWN = "CGCCTTGGCCGTACAGCAGTTCAGGACTTGCAATG"


def bases(length):
    return "".join(rng.choices("ACGT", k=length))


# None ends as a tail begins, where no trimmer could tell the two apart.
RNAS = [bases(rng.randint(19, 24)) + rng.choice("CT") for _ in range(150)]
READS = rng.choices(RNAS, [1 / rank for rank in range(1, 151)], k=1200) + [
    bases(21) + "C" for _ in range(100)
]
COUNTS = Counter(READS)


def fastq(reads):
    return "".join(f"@r.{number}\n{read}\n+\n{'I' * len(read)}\n" for number, read in enumerate(reads))


def load(folder, content, name="lib.fq", **options):
    with xopen(folder / name, "wb", threads=0) as file:
        file.write(content.encode() if isinstance(content, str) else content)
    return load_libraries([folder / name], **options)


def counted(libraries):
    return {
        read.replace("U", "T"): n for read, n in zip(unpack(libraries.reads), libraries.totals, strict=True)
    }


@pytest.mark.parametrize(
    ("layout", "adapter", "random_bases"),
    [
        (lambda rna: rna, "", (0, 0, 0)),
        (lambda rna: rna.lower().replace("t", "u"), "", (0, 0, 0)),
        (lambda rna: (rna + TRUSEQ)[:36], TRUSEQ, (0, 0, 0)),
        (
            lambda rna: rna + NEBNEXT + "ATCACGATCTCGTATGCCGTCTTCTGCTTG" + "A" * 10 + "G" * 40,
            NEBNEXT,
            (0, 0, 0),
        ),
        (lambda rna: (bases(4) + rna + bases(4) + TRUSEQ)[:50], TRUSEQ, (4, 4, 0)),
        (lambda rna: bases(4) + rna + bases(4), "", (4, 4, 0)),
        (lambda rna: (rna + "AACTGTAGGCACCATCAAT" + bases(12) + NEBNEXT)[:75], "AACTGTAGGC", (0, 0, 12)),
        (lambda rna: (rna + "CTGTAGGCACCATCAAT" + NEBNEXT)[:50], "CTGTAGGCAC", (0, 0, 0)),
        (lambda rna: (bases(3) + rna + "A" * 15 + NEBNEXT)[:75], "A" * 10, (3, 0, 0)),
        (lambda rna: (rna + "G" * 50)[:50], "G" * 10, (0, 0, 0)),
        (lambda rna: (rna + UNKNOWN)[:50], UNKNOWN, (0, 0, 0)),
        (lambda rna: (bases(4) + rna + bases(4) + UNKNOWN)[:60], UNKNOWN, (4, 4, 0)),
    ],
)
def test_each_kit_gives_back_the_rnas(tmp_path, layout, adapter, random_bases):
    libraries = load(tmp_path, fastq(map(layout, READS)))
    trimming = libraries.summaries[0].trimming
    assert (trimming.adapter[:10], trimming[1:]) == (adapter[:10], random_bases)
    assert counted(libraries) == COUNTS


def test_a_named_adapter_is_used_where_it_is_found(tmp_path):
    raw = fastq(bases(2) + read + TRUSEQ for read in READS)
    assert counted(load(tmp_path, raw, adapter="nn..." + TRUSEQ)) == COUNTS
    assert counted(load(tmp_path, fastq(READS), adapter=TRUSEQ)) == COUNTS
    with pytest.raises(DataError, match="but TGGAATTC"):
        load(tmp_path, raw, adapter=NEBNEXT)
    with pytest.raises(DataError, match="not an adapter"):
        load(tmp_path, raw, adapter="truseq")


def test_every_read_is_accounted_for_across_batches(tmp_path, monkeypatch):
    monkeypatch.setattr(libraries_module, "_SAMPLE_BASES", 9000)
    monkeypatch.setattr(libraries_module, "_BATCH_RECORDS", 70)
    reads = [read + TRUSEQ for read in [*READS, "", bases(17), bases(41), "N" + bases(20)]]
    libraries = load(tmp_path, fastq([*reads, RNAS[0] + "TGGACTTCTCGGGTGCC"]), "lib.fq.gz", threads=2)
    summary = libraries.summaries[0]
    assert counted(libraries) == COUNTS + Counter(RNAS[:1])
    assert (summary.reads, summary.too_short, summary.too_long, summary.ambiguous) == (1305, 2, 1, 1)
    assert summary.sizes == Counter(map(len, [*READS, RNAS[0]]))
    assert "kept 1,301 of 1,305 reads" in str(summary)


@pytest.mark.parametrize("order", [COUNTS.most_common(), sorted(COUNTS.items())])
@pytest.mark.parametrize(
    "header", ["s_{0}_x{1}", "seq{0}_{1}", "{2}({1})", "{0}-{1}", "u{0};size={1};", "t{0} {1}"]
)
def test_collapsed_headers_give_their_counts(tmp_path, header, order):
    text = "".join(f">{header.format(number, n, read)}\n{read}\n" for number, (read, n) in enumerate(order))
    assert counted(load(tmp_path, text)) == COUNTS


@pytest.mark.parametrize(
    ("header", "doubted"),
    [("read_{0}", False), ("run7-{0}", False), ("r{0}_{1}", False), ("r{0}_1", False), ("tile_{2}", True)],
)
def test_other_numbers_are_not_counts(tmp_path, header, doubted):
    names = [header.format(number, len(read), rng.randrange(2000)) for number, read in enumerate(READS)]
    libraries = load(tmp_path, "".join(f">{name}\n{read}\n" for name, read in zip(names, READS, strict=True)))
    assert counted(libraries) == COUNTS
    assert ("may or may not be a count" in str(libraries.summaries[0])) == doubted


@pytest.mark.parametrize("name", ["lib.fa", "lib.fq.bz2", "lib.xz", "lib.fq.zst"])
def test_the_content_decides_the_format(tmp_path, name):
    libraries = load(tmp_path, "\ufeff\n" + fastq(READS).replace("\n", "\r\n") + " \r\n\n", name)
    assert (libraries.names, counted(libraries)) == (["lib"], COUNTS)


def test_libraries_keep_their_own_names_and_counts(tmp_path):
    paths = [tmp_path / folder / "reads.fq" for folder in ("leaf", "root")]
    for path, reads in zip(paths, (["A" * 5 + "C" * 15] * 2, ["CA" * 10, "A" * 5 + "C" * 15]), strict=True):
        path.parent.mkdir()
        path.write_text(fastq(reads))
    libraries = load_libraries(paths)
    assert libraries.names == ["leaf_reads", "root_reads"]
    assert libraries.counts.toarray().tolist() == [[2, 1], [0, 1]]
    with pytest.raises(DataError, match="given 2 times"):
        load_libraries(paths[:1] * 2)
    with pytest.raises(DataError, match="No such file"):
        load_libraries([tmp_path / "absent.fq"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("# a comment\n", "no reads"),
        (gzip.compress(b"BAM\1" + bytes(40)), "samtools fastq"),
        ("@HD\tVN:1.6\n", "samtools fastq"),
        ("# SOLiD\n>1_2_3_F3\nT3201032.0123012301230\n", "colour space"),
        (f"{RNAS[0]}\t12\n", "table"),
        ("<html>", "neither FASTQ nor FASTA"),
        (fastq(bases(100) for _ in range(100)), "mRNA"),
        (fastq(READS)[:-9], "cut off"),
        (gzip.compress(fastq(READS).encode())[:-200], "cut off"),
        (fastq([TRUSEQ] * 9), "9 are under 18 nt"),
        (f">a_x3\n{RNAS[0]}\n>b\n{RNAS[1]}\n", "different styles"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() and len(value) < 25 else "",
)
def test_what_is_no_library_gets_its_cause(tmp_path, content, message):
    with pytest.raises(DataError, match=rf"lib\.fq: .*{message}"):
        load(tmp_path, content)


@pytest.mark.parametrize(
    ("name", "adapter", "style"),
    [
        ("hsa_dnapi_good.fq.gz", TRUSEQ[:10], ""),
        ("hsa_nLu_3.collapsed.fa.gz", "", "NAME_COUNT"),
        ("dme_sample1.collapsed.fa.gz", "", "_xCOUNT"),
    ],
)
def test_real_libraries_are_recognised(name, adapter, style):
    [summary] = load_libraries([shared_file(f"data/reads/{name}")]).summaries
    assert (summary.trimming.adapter[:10], summary.trimming[1:]) == (adapter, (0, 0, 0))
    assert (summary.count_style, summary.doubts) == (style, ())


def test_the_second_reads_of_pairs_are_refused(tmp_path):
    second_reads = [(read + "GATCGTCGGACTGTAGAACTCTGAACGTGTAGATC")[:50] for read in READS]
    with pytest.raises(DataError, match=r"lib\.fq: .* give the R1 file"):
        load(tmp_path, fastq(second_reads))
