import bz2
import gzip
import resource
import subprocess
import sys
import tracemalloc

import pytest
from Bio import SeqIO

from crossmir.errors import DataError
from crossmir.paths import project_file
from crossmir.sequences import fasta
from crossmir.sequences.fasta import Record, read_fasta, stream_fasta

CLEAN = b">a first one\nGGGAAAUCCC\n>b\nACGU\n"
RECORDS = [Record("a", "first one", "GGGAAAUCCC"), Record("b", "", "ACGU")]
BOM = "\ufeff".encode()
RNAFOLD_P = b""">a first one
GGGAAAUCCC
(((....))) ( -1.20)
({(,..|)}) [ -1.45]
(((....))) { -1.20 d=1.13}
 frequency of mfe structure in ensemble 0.66; ensemble diversity 1.9
>b
ACGU
.... (  0.00)
"""
SAME_AS_CLEAN = {
    "dna in lower case": b">a first one\ngggaaatccc\n>b\nAcgT\n",
    "crlf": CLEAN.replace(b"\n", b"\r\n"),
    "cr": CLEAN.replace(b"\n", b"\r"),
    "bom": BOM + CLEAN,
    "joined files with boms": BOM + CLEAN.replace(b">b", BOM + b">b"),
    "wrapped and blank lines": b"\n\n>a first one\nGGGA\n\nAAUC\nCC\n\n>b\nAC\nGU\n\n",
    "no final newline": CLEAN.rstrip(),
    "spaces and gaps": ">a\tfirst one \nGGG AAA--UC\tCC \n > b\n..AC\u00a0G~U\n".encode(),
    "comments": b"# made today\n>a first one\n;old style\nGGGAAAUCCC\n>b\nACGU\n",
    "structure lines": b">a first one\nGGGAAAUCCC\n(((....)))\n>b\nACGU\n....\n",
    "constraint lines": b">a first one\nGGGAAAUCCC\n...xx.....\n>b\nACGU\nx<|>\n",
    "pasted from genbank": b">a first one\nORIGIN  \n        1 gggaa atc\n       9 cc\n//\n>b\nACGU\n",
    "pasted from embl": b">a first one\n     gggaa atc     8\n     cc       10\n//\n>b\nACGU\n",
    "rnafold -p": RNAFOLD_P,
    "gzip": gzip.compress(CLEAN),
    "gzip in two members": gzip.compress(CLEAN[:15]) + gzip.compress(CLEAN[15:]),
    "bzip2": bz2.compress(CLEAN),
}
REFUSED = {
    r"record 2 \('p'\).*protein": b">a\nACGU\n>p\nMKVLAEEFPQ*\n",
    "FASTQ": b"@r1\nACGT\n+\n>III\n",
    "GenBank": b"LOCUS       X  4 bp\nORIGIN\n 1 acgt\n//\n",
    "HTML": b"<!DOCTYPE html>\n<html></html>",
    "is empty": b"",
    "the input is empty": b"\n \n",
    "'>name'": b"ACGU\n",
    "line of its own": b">a\nACGU>b\nACGU\n",
    "'1' is not a nucleotide": b">a\n1 40 38\n",
    "'é' is not a nucleotide": ">a\nACéGU\n".encode(),
    r"'\(' is not a nucleotide": b">a\nACGU\n(ACGU)\n",
    "UTF-8": CLEAN.decode().encode("utf-16"),
    "record 2: the id is not UTF-8": ">a\nA\n>Müller\nA\n".encode("cp1252"),
    "cut off": gzip.compress(CLEAN)[:-9],
    "damaged": gzip.compress(CLEAN)[:10] + b"\xff" * 30,
    "limit of 100,000 characters": b">" + b"x" * 3_000_000,
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my input.fa"


@pytest.mark.parametrize("block_length", [1, 7, 1 << 20])
@pytest.mark.parametrize("content", SAME_AS_CLEAN.values(), ids=SAME_AS_CLEAN)
def test_ordinary_files_read_as_the_clean_one(path, monkeypatch, content, block_length):
    monkeypatch.setattr(fasta, "_BLOCK_LENGTH", block_length)
    path.write_bytes(content)
    assert list(read_fasta(path)) == RECORDS


@pytest.mark.parametrize("cause", REFUSED)
def test_other_files_are_refused_by_name_and_cause(path, cause):
    path.write_bytes(REFUSED[cause])
    with pytest.raises(DataError, match=rf"my input\.fa.*{cause}"):
        list(read_fasta(path))


def test_missing_file(path):
    with pytest.raises(DataError, match=r"my input\.fa: No such file"):
        list(read_fasta(path))


def test_no_record_is_dropped_and_no_header_changed(path):
    path.write_text(">a\n>a\nNRYx\n>Hsa-Mir-1_5p* 5'>3' Müller\nAC\n>\nG\n>z", encoding="utf-8")
    assert list(read_fasta(path)) == [
        ("a", "", ""),
        ("a", "", "NRYN"),
        ("Hsa-Mir-1_5p*", "5'>3' Müller", "AC"),
        ("", "", "G"),
        ("z", "", ""),
    ]


def test_biomart_s_excuse_is_an_empty_record(path):
    path.write_text(">a\nSequence unavailable\n>b\nxxxx\nAC.x\n")
    assert list(read_fasta(path)) == [("a", "", ""), ("b", "", "NNNNACN")]


def test_a_description_in_a_windows_code_page_loses_only_its_letter(path):
    path.write_text(">a Müller\nAC\n", encoding="cp1252")
    assert list(read_fasta(path)) == [("a", "M\ufffdller", "AC")]


def test_mirbase_reads_as_in_biopython():
    path = project_file("resources", "mirbase21", "hairpin.fa.gz")
    with gzip.open(path, "rt") as file:
        expected = [(record.description, str(record.seq)) for record in SeqIO.parse(file, "fasta")]
    assert [(f"{r.id} {r.description}", r.sequence) for r in read_fasta(path)] == expected


@pytest.mark.parametrize("start", [b">", b">id\n"], ids=["header", "sequence"])
def test_a_gigabyte_past_a_limit_is_refused_under_a_memory_cap(path, start):
    path.write_bytes(gzip.compress(start) + gzip.compress(b"a" * 10**6) * 1000)
    read = "import sys; from crossmir.sequences.fasta import read_fasta; next(read_fasta(sys.argv[1]))"
    run = subprocess.run(
        [sys.executable, "-c", read, path],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (200_000_000,) * 2),
    )
    assert "longer than the limit" in run.stderr


def test_a_chromosome_on_one_line_streams_but_is_not_read_whole(path):
    path.write_bytes(
        gzip.compress(b">chr\n") + gzip.compress(b"acgt" * 250_000) * 60 + gzip.compress(b"\n>m\nA")
    )
    tracemalloc.start()
    lengths = {header.id: sum(map(len, pieces)) for header, pieces in stream_fasta(path)}
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert lengths == {"chr": 60_000_000, "m": 1}
    assert peak < 20_000_000
    with pytest.raises(DataError, match=r"'chr'.*limit of 50,000,000 nt"):
        list(read_fasta(path))
