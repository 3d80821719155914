import pytest
from snakemake.cli import get_argument_parser

from crossmir.cli.run import asks_for_details, snakemake_arguments
from crossmir.parallel import available_cores
from crossmir.paths import project_file


def parse(line, quick=False):
    return get_argument_parser().parse_args(snakemake_arguments(line.split(), quick))


@pytest.mark.parametrize(
    "line",
    [
        "one two -n --cores 3 --configfile a.yaml b.yml --config x=1 y=2",
        "--configfile a.yaml one --config x=1 two --configfile=b.yml -C y=2 -nc 3",
        "one --cores 3 two --config x=1 y=2 -n --configfile a.yaml --configfile b.yml",
        "-c3 -n --configfile a.yaml b.yml --config x=1 y=2 --forcerun one -- one two",
    ],
)
def test_any_order_means_the_same(line):
    parsed = parse(line, quick=True)
    assert sorted(parsed.targets) == ["one", "two"]
    assert [file.name for file in parsed.configfile] == ["quick.yaml", "a.yaml", "b.yml"]
    assert (parsed.config, parsed.cores, parsed.dryrun) == (["x=1", "y=2"], 3, True)
    assert str(parsed.snakefile) == str(project_file("Snakefile"))


def test_a_target_may_also_be_an_option_value():
    parsed = parse("one --forcerun one")
    assert (list(parsed.targets), list(parsed.forcerun)) == (["one"], ["one"])


def test_cores_default_only_for_a_local_run():
    assert parse("").cores == available_cores()
    assert parse("--profile cluster").cores is None


@pytest.mark.parametrize(
    ("line", "details"),
    [("", False), ("lopes -c2", False), ("-n", True), ("--quiet", True), ("--profile cluster", True)],
)
def test_who_asks_for_details_gets_snakemake_s_own_output(line, details):
    assert asks_for_details(snakemake_arguments(line.split(), quick=True)) == details
