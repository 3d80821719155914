import pytest

from crossmir.paths import project_file
from crossmir.sequences.fasta import Record, read_fasta, write_fasta

each_installation = pytest.mark.parametrize("name", ["from_wheel", "from_git", "from_conda"])


@each_installation
def test_the_quick_study_gives_the_same_tables(name, from_wheel, request):
    installation = request.getfixturevalue(name)
    assert {"lopes/tables/table3.tsv", "yousef/tables/table1.tsv"} <= installation.quick_tables.keys()
    assert installation.quick_tables == from_wheel.quick_tables
    assert installation.is_untouched()


@each_installation
def test_the_models_answer(name, tmp_path, request):
    installation = request.getfixturevalue(name)
    hairpins = read_fasta(project_file("resources", "mirbase21", "hairpin.fa.gz"))
    bantam = next(record.sequence for record in hairpins if record.id == "dme-bantam")
    write_fasta([Record("mine", "", bantam)], tmp_path / "mine.fa")
    assert "\tpre-miRNA\t" in installation.crossmir(tmp_path, "predict", "mine.fa", "--report", "page.html")
    assert "Metazoa" in installation.crossmir(tmp_path, "origin", "mine.fa")
    assert "ID=locus1" in installation.crossmir(tmp_path, "scan", "mine.fa")
    assert installation.is_untouched()
