import pytest

from crossmir.errors import DataError
from crossmir.studies.genome.inputs import check_taxa, read_genomes, reference_files, reference_sources

HEADER = "name\tgenome\tspecies\treads\n"


@pytest.fixture
def read(tmp_path):
    def read_text(text, encoding="utf-8"):
        (tmp_path / "genomes.tsv").write_text(text, encoding)
        return read_genomes(str(tmp_path / "genomes.tsv"))

    return read_text


@pytest.mark.parametrize(("separator", "encoding"), [("\t", "utf-16"), (",", "utf-8-sig"), (";", "utf-8")])
def test_rows_of_one_name_add_libraries(read, separator, encoding):
    rows = "fly\tmy fly.fa\tdme\ta.fq\ncress\tb.fa\tath\nfly\t\t\thttp://127.0.0.1/x/b.fq.gz?raw=1\n"
    fly, cress = read(f"My genomes\n{HEADER}{rows}".replace("\t", separator), encoding).values()
    assert (fly.genome.origin, fly.species, cress.reads) == ("my fly.fa", "dme", [])
    assert [library.name for library in fly.reads] == ["a.fq", "b.fq.gz"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER, "no row under the header"),
        ("name\tgenome\tspecies\tread\n", "did you mean 'reads'"),
        ("name\tgenome\tspecies\tlibrary\nfly\ta.fa\tdme\tx.fq.gz\n", "line 2: .*'library' is not read"),
        (HEADER[:-1] + "\treads2\nfly\ta.fa\tdme\tx.fq\ty.fastq\n", "give y.fastq under 'reads'"),
        (HEADER + "fly\t\tdme\n", "line 2: 'genome' is empty"),
        (HEADER + "../fly\ta.fa\tdme\n", "line 2: name: .* letters, digits"),
        (HEADER + "fly\ta.fa\tDrosophilla\n", "line 2: unknown taxon"),
        (HEADER + "fly\ta.fa\tdme\nfly\tb.fa\tdme\n", "line 3: 'fly' has the genome 'a.fa' already"),
        (HEADER + "fly\ta.fa\tdme\nFly\ta.fa\tdme\n", "line 3: .* only in case"),
        (HEADER + "fly\ta.fa\tdme\tx.fq\nfly\t\t\tx.fq\n", "line 3: .* give it once"),
    ],
)
def test_a_faulty_table_is_refused_with_its_line(read, text, cause):
    with pytest.raises(DataError, match=cause):
        read(text)


def test_the_workflow_fetches_a_reference_s_files():
    setting = ["None", "mirbase22", "mine.fa"]
    names = [source.name for source in reference_files(setting)]
    assert names == ["mirbase/22/hairpin.fa.gz", "mirbase/22/mature.fa.gz", "mine.fa"]
    assert reference_sources(setting, names) == ["None", *names]


def test_a_misspelt_taxon_is_refused_before_any_job():
    with pytest.raises(DataError, match=r"config: scan: unknown taxon 'Primtes'"):
        check_taxa({"species": "hsa", "without": ["Primtes"]}, "scan")
