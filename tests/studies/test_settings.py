import re

import pytest
import yaml
from snakemake.utils import update_config

from crossmir.datasets.catalogue import cds_of
from crossmir.datasets.filters import Filters
from crossmir.errors import DataError
from crossmir.paths import project_file
from crossmir.schemas import load_schema
from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS
from crossmir.studies.lopes.data.sources import cds_source, positives_source
from crossmir.studies.lopes.data.species import read_species, read_species_table
from crossmir.studies.settings import check_config

TABLE = """species\tname\tgroup\tkingdom\tcds_from\tcds
hsa\tHomo sapiens\tVertébrés\tanimal\t\tmy genes.fa
ath\tArabidopsis thaliana\teudicots\tplant\t\tbundled
ptr\tPan troglodytes\tVertébrés\tanimal\thsa\t
"""


def checked(*files, **changes):
    config = {}
    for name in ("config", *files):
        update_config(config, yaml.safe_load(project_file("config", f"{name}.yaml").read_bytes()))
    update_config(config, changes)
    check_config(config)
    return config


def stand_ins(config):
    return {code: row.cds_from for code, row in read_species(config).items() if row.cds_from != code}


def test_the_default_study_is_the_papers():
    config = checked()
    groups = [row.group for row in read_species(config).values()]
    assert [groups.count(group) for group in dict.fromkeys(groups)] == [1, 1, 2, 6, 19, 1, 11, 4]
    assert stand_ins(config) == {"lus": "mes"}
    assert Filters(**config["pseudo_hairpins"]["filters"]) == Filters()


def test_the_tables_cds_are_the_public_ones_and_ensembls_have_a_second_address():
    sources = {row.cds_from: cds_source(row) for row in read_species(checked()).values()}
    assert sources == {code: cds_of(code) for code in sources}
    assert [code for code, source in sources.items() if not source.second_address] == ["bfl"]
    assert sources["hsa"].second_address.startswith("https://ftp.ebi.ac.uk/pub/ensembl/release-115/fasta/")
    assert sources["ath"].second_address.startswith("https://ftp.ebi.ac.uk/pub/ensemblgenomes/plants/")


def test_mirbase_23_is_a_source_of_positives():
    source = positives_source(read_species(checked(positives="miRBase 23.1"))["hsa"])
    assert source.origin.endswith("/download_version_files/23.1/hairpin.fa")


def test_the_studied_plants_that_mirgenedb_lacks_are_named():
    with pytest.raises(SystemExit) as refusal:
        checked(positives="MirGeneDB")
    assert len(re.search("it lacks (.*?);", str(refusal.value))[1].split(", ")) == 16
    with pytest.raises(SystemExit, match="lacks ath;"):
        checked(positives="mirgenedb", lopes={"species": ["hsa", "ptr", "ath"]})
    checked(positives="mirgenedb", lopes={"species": ["hsa", "ptr", "dme"]})


def test_the_quick_study_needs_no_download():
    config = checked("quick")
    rows = [read_species(config)[code] for code in config["lopes"]["species"]]
    assert [cds_source(row).on_disk and positives_source(row).on_disk for row in rows] == [True] * 5


def test_a_file_of_ones_own_replaces_a_stand_in():
    assert len(stand_ins(checked("mirror"))) == 12
    assert "lus" not in stand_ins(checked("mirror", cds={"lus": "flax.fa"}))


def test_every_setting_has_a_default_a_description_and_a_line_in_the_manual():
    manual = project_file("config", "README.md").read_text(encoding="utf-8")

    def walk(schema, values):
        for key, inner in schema.get("properties", {}).items():
            assert inner["description"]
            assert re.search(rf"[`.]{key}[`.]", manual), key
            walk(inner, values[key])

    walk(load_schema("config"), checked())


def test_exactly_the_studys_classifiers_can_be_featured():
    featured = load_schema("config")["properties"]["lopes"]["properties"]["featured_classifiers"]
    assert sorted(featured["items"]["enum"]) == sorted(ALL_CLASSIFIERS)


def test_values_from_the_command_line_get_their_types():
    config = checked(name=2024, lopes={"repetitions": "3", "alpha": "1e-2"}, redundancy={"anchored": "False"})
    assert (config["name"], config["lopes"]["repetitions"], config["lopes"]["alpha"]) == ("2024", 3, 0.01)
    assert config["redundancy"]["anchored"] is False


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"miror": "x"}, "unknown setting 'miror'; did you mean 'mirror'?"),
        ({"lopes": {"repetition": 3}}, "'lopes.repetition'; did you mean 'repetitions'?"),
        ({"repetitions": 3}, "did you mean 'lopes.repetitions'?"),
        ({"lopes": {"species": ["has"]}}, "'has' is not in config/species.tsv; did you mean 'hsa'?"),
        ({"lopes": {"species": "hsa, mmu"}}, "give a list of species codes"),
        ({"lopes": {"species": ["hsa", "hsa"]}}, "non-unique"),
        ({"lopes": {"shuffle_check": {"species": ["ATH"]}}}, "did you mean 'ath'?"),
        ({"lopes": {"featured_classifiers": ["select-svm"]}}, "did you mean 'SELECT-SVM'?"),
        ({"scan": {"prior": "0:1"}}, "scan.prior"),
        ({"scan": {"kingdom": "plants"}}, "did you mean 'plant'"),
        ({"lopes": {"alpha": "nan"}}, "lopes.alpha"),
        ({"redundancy": {"similarity": 80}}, "as a fraction such as 0.8"),
        ({"name": "../up"}, "name: '../up'"),
        ({"positives": "mirbse22"}, "did you mean 'mirbase22'?"),
        ({"cds": {"cel": "bundled"}}, "none is bundled for cel"),
        ({"cds": {"zmay": "x.fa"}}, "did you mean 'zma'?"),
        ({"stand_ins": {"mdm": "lus"}}, "lus has no CDS of its own"),
        ({"species_table": "absent.tsv"}, "there is no file absent.tsv"),
        ({"pseudo_hairpins": {"count": 50}}, "below pseudo_hairpins.minimum"),
    ],
)
def test_a_wrong_setting_ends_the_run_with_its_remedy(changes, message):
    with pytest.raises(SystemExit, match=re.escape(message)):
        checked(**changes)


def test_a_table_in_a_legacy_encoding_is_refused_rather_than_guessed_at(tmp_path):
    (tmp_path / "s.tsv").write_text(TABLE, encoding="cp1252")
    with pytest.raises(DataError, match="save it as 'CSV UTF-8'"):
        read_species_table(tmp_path / "s.tsv")


def test_an_added_species_joins_its_group(tmp_path):
    (tmp_path / "s.tsv").write_text(TABLE, encoding="utf-8")
    species = read_species(checked(species_table=str(tmp_path / "s.tsv")))
    assert list(species) == ["hsa", "ptr", "ath"]
    assert cds_source(species["ptr"]).origin == "my genes.fa"


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.replace("\n", "\r\n").encode("utf-8-sig"),
        TABLE.replace("\n", "\r").replace(" ", "\xa0").encode(),
        TABLE.encode("utf-16"),
        TABLE.replace("\t", ";").encode() + b";;;;;\n\n",
        "\n".join(",".join(f'"{cell}"' for cell in line.split("\t")) for line in TABLE.splitlines()).encode(),
        ("My species\n\n" + TABLE.replace("\t", " \t").replace("\n", "\t\n") + "# the end").encode(),
        TABLE.replace("cds_from", "CDS from").replace("hsa", "Hsa").replace("plant", "Plant").encode(),
    ],
    ids=["windows", "pasted", "unicode text", "semicolons", "quoted", "title and padding", "capitals"],
)
def test_the_table_reads_the_same_however_it_is_saved(tmp_path, saved):
    (tmp_path / "saved").write_bytes(saved)
    rows = read_species_table(tmp_path / "saved")
    assert [
        (code, row["group"], row["kingdom"], row["cds_from"], row.get("cds")) for code, row in rows.items()
    ] == [
        ("hsa", "Vertébrés", "animal", "hsa", "my genes.fa"),
        ("ath", "eudicots", "plant", "ath", "bundled"),
        ("ptr", "Vertébrés", "animal", "hsa", None),
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("cds_from", "cds_form", "did you mean 'cds_from'?"),
        ("plant", "plants", "line 3: kingdom: 'plants' is unknown; did you mean 'plant'?"),
        ("ptr", "hsa", "line 4: 'hsa' has a row already"),
        ("\thsa\t", "\thsa\tchimp.fa", "line 4: both cds and cds_from"),
        ("eudicots", "", "line 3: 'group' is empty"),
        ("bundled", "bundled\tmore", "line 3: the cells do not fit"),
        ("\tbundled", '\t"bundled', "the cells do not fit"),
        ("species", "", "no header"),
    ],
)
def test_a_faulty_table_is_refused_by_line(tmp_path, old, new, message):
    (tmp_path / "s.tsv").write_text(TABLE.replace(old, new), encoding="utf-8")
    with pytest.raises(DataError, match=re.escape(message)):
        read_species_table(tmp_path / "s.tsv")
