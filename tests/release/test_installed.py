import pytest

from crossmir.paths import project_file
from crossmir.sequences.fasta import Record, read_fasta
from samples import write_fasta
from tiny_study import tables


def test_the_quick_study_gives_the_same_tables_from_a_wheel_and_from_git(from_wheel, from_git):
    assert {"lopes/tables/table3.tsv", "yousef/tables/table1.tsv"} <= from_wheel.quick_tables.keys()
    assert from_git.quick_tables == from_wheel.quick_tables


def test_the_conda_environment_runs_the_workflow(from_conda, from_wheel, tmp_path):
    from_conda.crossmir(tmp_path, "run", "--quick", "yousef_table2", "lopes_negatives")
    ours = tables(tmp_path, "quick")
    assert "yousef/tables/table2.tsv" in ours
    assert ours.items() <= from_wheel.quick_tables.items()


@pytest.mark.parametrize("name", ["from_wheel", "from_git", "from_conda"])
def test_the_models_answer(name, tmp_path, request):
    installation = request.getfixturevalue(name)
    hairpins = read_fasta(project_file("resources", "mirbase21", "hairpin.fa.gz"))
    precursor = next(record.sequence for record in hairpins if record.id == "dme-mir-8")
    write_fasta([Record("mine", "", precursor)], tmp_path / "mine.fa")
    assert "\tpre-miRNA\t" in installation.crossmir(tmp_path, "predict", "mine.fa", "--report", "page.html")
    assert "Metazoa" in installation.crossmir(tmp_path, "origin", "mine.fa")
    assert "ID=locus1" in installation.crossmir(tmp_path, "scan", "mine.fa")
    assert installation.is_untouched()
