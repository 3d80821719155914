import pytest

from installations import tiny_run
from samples import mirbase, write_fasta
from tiny_study import tables


def check_part_of_the_study(installation, folder, unbroken, *options):
    installation.crossmir(folder, *tiny_run(folder), "yousef_table2", "lopes_negatives", *options)
    ours = tables(folder)
    assert {"yousef/tables/table2.tsv", "lopes/tables/negatives.tsv"} <= ours.keys()
    assert ours.items() <= tables(unbroken).items()


def test_an_installation_from_git_gives_the_same_tables(from_git, unbroken, tmp_path):
    check_part_of_the_study(from_git, tmp_path, unbroken)
    assert from_git.is_untouched()


def test_jobs_in_the_conda_environment_give_the_same_tables(from_make, unbroken, tmp_path):
    check_part_of_the_study(from_make, tmp_path, unbroken, "--sdm", "conda")
    logs = (tmp_path / ".snakemake" / "log").iterdir()
    assert any("Activating conda environment" in log.read_text() for log in logs)


@pytest.mark.parametrize("name", ["from_wheel", "from_make"])
def test_the_models_answer(name, tmp_path, request):
    installation = request.getfixturevalue(name)
    write_fasta([mirbase()["dme-mir-8"]], tmp_path / "mine.fa")
    assert "\tpre-miRNA\t" in installation.crossmir(tmp_path, "predict", "mine.fa", "--report", "page.html")
    assert "Metazoa" in installation.crossmir(tmp_path, "origin", "mine.fa")
    assert "ID=locus1" in installation.crossmir(tmp_path, "scan", "mine.fa")
