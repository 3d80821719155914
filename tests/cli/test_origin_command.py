import subprocess
import sys
from pathlib import Path

import pytest

from crossmir.datasets.bundled import HAIRPINS
from crossmir.sequences.fasta import Record, read_fasta
from samples import write_fasta


def origin(*arguments, folder):
    command = [Path(sys.executable).with_name("crossmir"), "origin", "sample.fa", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("origin")
    records = [record for record in read_fasta(HAIRPINS) if record.id in ("hsa-mir-21", "ath-MIR156a")]
    write_fasta(records, folder / "sample.fa")
    write_fasta([records[0]._replace(id="mine", description="Aves;Pica pica")], folder / "own.fa")
    write_fasta([Record("cow", "Bos taurus", "ACGGU" * 14)], folder / "more.fa")
    return folder


def test_the_table_and_the_summary(folder):
    result = origin("--expect", "Primates", "--reference", "own.fa", "--reference", "more.fa", folder=folder)
    header, human, plant = (line.split("\t") for line in result.stdout.splitlines())
    assert header == [
        "id",
        "taxon",
        "rank",
        "confidence",
        "lineage",
        "nearest",
        "identity",
        "verdict",
        "verdict_taxon",
        "verdict_confidence",
        "note",
    ]
    assert human[1] in ("Amniota", "Tetrapoda", "Euteleostomi")  # a bird now has the same hairpin
    assert plant[4].startswith("cellular organisms;Eukaryota;Viridiplantae;")
    assert plant[5:] == ["ath-MIR156a", "1.000", "contaminant", "Viridiplantae", "1.000", ""]
    assert result.stderr.startswith(
        "2 scored: 0 within, 1 compatible, 0 doubtful, 1 contaminant, 0 unknown.\n"
    )


@pytest.mark.parametrize(
    ("arguments", "exit_code", "cause"),
    [
        (["--expect", "Primate"], 2, "did you mean 'Primates'"),
        (["--reference", "absent.fa"], 1, "absent.fa"),
        (["--reference", "own.fa", "-o", "own.fa"], 2, "also an input"),
    ],
)
def test_mistakes_get_one_line(folder, arguments, exit_code, cause):
    result = origin(*arguments, folder=folder)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, cause in line) == (exit_code, True)
