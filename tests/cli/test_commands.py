import gzip
import itertools
import resource
import signal
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

import psutil
import pytest
import RNA
import yaml

from commands import CROSSMIR, assert_fails, crossmir
from crossmir.paths import project_file
from crossmir.sequences.fasta import read_fasta
from samples import write_fasta

GOLDEN = Path(__file__).with_name("golden")
SAMPLE = GOLDEN / "sample.fa"
MIRBASE = project_file("resources", "mirbase21", "hairpin.fa.gz")


@pytest.mark.parametrize("threads", ["1", "2"])
@pytest.mark.parametrize(
    ("arguments", "golden"), [(["fold"], "fold.tsv"), (["features", "--set", "FS4"], "features.tsv")]
)
def test_golden_tables(arguments, golden, threads):
    result = crossmir(*arguments, SAMPLE, "--threads", threads)
    assert (result.stdout, result.stderr) == ((GOLDEN / golden).read_text(encoding="utf-8"), "")


@pytest.mark.parametrize(("name", "size", "first"), [("kmers", 84, ["A", "0.5"]), ("it", 87, ["MI", "1"])])
def test_the_sequence_feature_sets(name, size, first):
    result = crossmir("features", "-", "--set", name, input=">pairs\nACNCA\n")
    header, row = (line.split("\t") for line in result.stdout.splitlines())
    assert (len(header) - 2, [header[1], row[1]]) == (size, first)


def test_the_golden_folds_are_viennarna_s():
    rows = [line.split("\t") for line in (GOLDEN / "fold.tsv").read_text(encoding="utf-8").splitlines()[1:]]
    for record, row in zip(read_fasta(SAMPLE), rows, strict=True):
        if record.sequence:
            structure, energy = RNA.fold(record.sequence)
            assert row[1:3] == [f"{energy:.2f}", structure]


def test_rows_depend_on_neither_threads_nor_chunks(tmp_path):
    records = list(itertools.islice(read_fasta(MIRBASE), 100))
    write_fasta(records, tmp_path / "forward.fa")
    write_fasta(records[::-1], tmp_path / "backward.fa")
    forward = crossmir("features", tmp_path / "forward.fa", "-t", "1").stdout.splitlines()[1:]
    backward = crossmir("features", tmp_path / "backward.fa", "-t", "2").stdout.splitlines()[1:]
    assert [row.split("\t")[0] for row in forward] == [record.id for record in records]
    assert forward == backward[::-1]


def test_compressed_standard_input_to_a_compressed_file(tmp_path):
    output = tmp_path / "my table.tsv.gz"
    subprocess.run(
        [CROSSMIR, "fold", "-", "-o", output], input=gzip.compress(SAMPLE.read_bytes()), check=True
    )
    assert gzip.decompress(output.read_bytes()) == (GOLDEN / "fold.tsv").read_bytes()
    assert list(tmp_path.iterdir()) == [output]


@pytest.mark.parametrize(
    ("arguments", "exit_code", "cause"),
    [
        (["fold"], 2, "Missing argument"),
        (["fold", SAMPLE, "--threads", "0"], 2, "--threads"),
        (["features", SAMPLE, "--set", "FS9"], 2, "The sets are FS1"),
        (["run", "--configfile"], 2, "--configfile"),
        (["predict", SAMPLE, "--model", ""], 2, "an argument is empty"),
        (["run", "--quick", "--configfile", project_file("config", "config.yaml")], 2, "would undo --quick"),
        (["run", "--configfile", MIRBASE], 1, "not UTF-8"),
        (["run", "--configfile", project_file("Makefile")], 1, "not valid JSON or YAML"),
        (["predict", SAMPLE, "-o", "/dev/full", "--report", "a.html"], 1, "cannot write /dev/full:"),
        (["fold", SAMPLE, "-o", "outdir/"], 2, "outdir/ is a folder"),
        (["fold", "absent.fa"], 1, "absent.fa: No such file"),
        (["fold", SAMPLE, "-o", "absent/out.tsv"], 1, "cannot write absent/out.tsv"),
    ],
)
def test_failures_are_one_line(arguments, exit_code, cause, tmp_path):
    result = crossmir(*arguments, cwd=tmp_path)
    assert_fails(result, exit_code, cause)
    assert result.stdout == ""


def test_the_input_is_never_overwritten(tmp_path):
    source, link = tmp_path / "in.fa", tmp_path / "link.fa"
    source.write_text(">a\nACGU\n")
    link.symlink_to(source)
    assert_fails(crossmir("fold", source, "-o", link), 2, "also an input")
    with source.open() as redirected:
        assert_fails(crossmir("fold", "-", "-o", source, stdin=redirected), 2, "also an input")
    assert source.read_text() == ">a\nACGU\n"


def test_a_full_disk_leaves_the_earlier_output(tmp_path):
    output = tmp_path / "out.tsv"
    crossmir("fold", SAMPLE, "-o", output)
    result = crossmir(
        "fold",
        MIRBASE,
        "-o",
        output,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6)),
    )
    assert_fails(result, 1, f"cannot write {output}")
    assert output.read_bytes() == (GOLDEN / "fold.tsv").read_bytes()
    assert list(tmp_path.iterdir()) == [output]


def test_a_closed_pipe_is_silent():
    with subprocess.Popen(
        [CROSSMIR, "fold", MIRBASE], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == -signal.SIGPIPE


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_nothing(tmp_path, number):
    command = [CROSSMIR, "features", MIRBASE, "-t", "1", "-o", tmp_path / "out.tsv"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as process:
        while process.poll() is None and not any(path.stat().st_size for path in tmp_path.iterdir()):
            time.sleep(0.02)
        process.send_signal(number)
        assert process.stderr.read() == b""
    assert process.returncode == -number
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_does_not_wait_for_a_long_fold(tmp_path, number):
    command = [CROSSMIR, "fold", "-", "-o", tmp_path / "out.tsv"]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        process.stdin.write(b">long\n" + b"GACU" * 2500)
        process.stdin.close()
        folding = psutil.Process(process.pid)
        while folding.memory_info().rss < 500e6:  # only the fold's tables are so large
            assert process.poll() is None
            time.sleep(0.02)
        used = folding.cpu_times().user
        process.send_signal(number)
        while folding.status() != psutil.STATUS_ZOMBIE:
            assert folding.cpu_times().user < used + 5  # the fold needs far more
            time.sleep(0.02)
    assert process.returncode == -number
    assert not list(tmp_path.iterdir())


def test_help_loads_no_heavy_library():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", CROSSMIR, "--help"], capture_output=True, text=True, check=True
    )
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numba", "numpy", "pandas", "snakemake"}


def test_version():
    assert crossmir("--version").stdout == f"crossmir {version('crossmir')}\n"


def test_a_copied_config_reads_the_species_table_beside_it(tmp_path):
    assert crossmir("config", "my: settings", cwd=tmp_path).returncode == 0
    settings = yaml.safe_load((tmp_path / "my: settings" / "config.yaml").read_bytes())
    assert settings["species_table"] == "my: settings/species.tsv"


def test_config_is_copied_once(tmp_path):
    assert crossmir("config", cwd=tmp_path).returncode == 0
    copy = tmp_path / "config" / "config.yaml"
    assert yaml.safe_load(copy.read_bytes()) == yaml.safe_load(
        project_file("config", "config.yaml").read_bytes()
    )
    copy.write_text("seed: 2\n")
    assert_fails(crossmir("config", cwd=tmp_path), 1, "already holds")
    assert copy.read_text() == "seed: 2\n"
