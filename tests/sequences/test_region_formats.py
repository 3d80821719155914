import gzip
import subprocess

import pandas as pd
import pytest

from crossmir.errors import DataError
from crossmir.sequences.region_formats import MAX_LINE_LENGTH, read_regions, write_bed, write_gff3
from crossmir.sequences.regions import Region
from oracles import program, shared_file

REGIONS = [Region("a", "chr1", 0, 80, "+"), Region("b", "2", 1000, 1090, "-")]
BED = "chr1\t0\t80\ta\t0\t+\n2\t1000\t1090\tb\t0\t-\n"


def gff3(*lines):
    return "##gff-version 3\n" + "".join(line.replace(" ", "\t") + "\n" for line in lines)


def family(parent, child, link):
    return gff3(
        f"chr1 . {parent} 1 80 . + . ID=MI1;Name=%61",
        f"chr1 . {child} 5 26 . + . ID=MAT1;Name=a-5p;{link}=MI1",
        f"%32 . {parent} 1001 1090 7 - . ID=b;",
    )


MIRBASE = family("miRNA_primary_transcript", "miRNA", "Derives_from")
ORDINARY = {
    "clean": BED,
    "windows": "\ufeff" + BED.replace("\n", "\r\n").rstrip(),
    "spaces": BED.replace("\t", "  "),
    "tabs and spaces": BED.replace("\t", " ", 1).replace("1000\t", "1000 "),
    "bed12": "# comment\n\n" + BED.replace("\n", "\t0\t80\t0\t1\t80,\t0,\n"),
    "mirdeep2": 'browser position \nbrowser hide all\ntrack name="x" visibility=2\nitemRgb="On";\n'
    + BED.replace("\n", "\t0\t80\t0,0,255\n"),
    "spreadsheet": '"track name=""x"""\t\t\nchrom\tchromStart\tchromEnd\tname\n\t\t\t\n'
    + BED.replace("1000", '"1,000"').replace("\ta", '\t"a"').replace("\n", "\t\t\n"),
    "mirbase": MIRBASE,
    "shortstack": family("MIRNA_hairpin", "mature_miRNA", "Parent"),
    "other types": family("ncRNA", "miRNA", "Parent"),
    "unlinked matures": family("pre_miRNA", "miRNA", "Alias"),
    "gff3 with spaces": MIRBASE.replace("\t", " "),
    "gff3 with sequences": MIRBASE + "###\n##FASTA\n>chr1\nACGT\n",
}
REFUSED = {
    "there are no regions": b"track name=x\n",
    "line 1: this looks like FASTA": b">chr1\nACGT\n",
    "line 1: BED needs .* tabs": b"chr1,0,80\n",
    r"line 3: '1.2E\+07' is not a position": BED.encode() + b"chr1\t1.2E+07\t12000090\n",
    "line 1: '-5' is not a position": b"chr1\t-5\t80\n",
    "line 1: the region ends before": b"chr1\t80\t0\n",
    "line 1: 'minus' is not a strand": b"chr1\t0\t80\ta\t0\tminus\n",
    "line 2: the start is 0": gff3("chr1 . pre_miRNA 0 80 . + . ID=a").encode(),
    "line 5: GFF3 has 9 columns, not 2": MIRBASE.encode() + b"chr1\t.",
    "line 1: this looks like GTF": b'chr1\t.\tgene\t1\t80\t.\t+\t.\tgene_id "a";\n',
    "line 1: longer than the limit": b"A" * (MAX_LINE_LENGTH + 1),
    "not UTF-8": BED.encode("utf-16"),
    "cut off or damaged": gzip.compress(BED.encode())[:-9],
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my regions"


@pytest.mark.parametrize("encode", [bytes, gzip.compress])
@pytest.mark.parametrize("kind", ORDINARY)
def test_ordinary_files_read_as_the_clean_one(path, kind, encode):
    path.write_bytes(encode(ORDINARY[kind].encode()))
    assert read_regions(path) == REGIONS


@pytest.mark.parametrize("cause", REFUSED)
def test_other_files_are_refused_by_name_and_cause(path, cause):
    path.write_bytes(REFUSED[cause])
    with pytest.raises(DataError, match=f"my regions.*{cause}"):
        read_regions(path)


def test_missing_file(path):
    with pytest.raises(DataError, match="my regions: No such file"):
        read_regions(path)


def test_a_region_without_a_name_is_named_for_its_place(path):
    path.write_text("tracks\t0\t80\nchr1\t0\t80\t.\t0\t-\nchr1\t0\t80\tmy hairpin\n")
    assert [(region.id, region.strand) for region in read_regions(path)] == [
        ("tracks:1-80", "."),
        ("chr1:1-80(-)", "-"),
        ("my hairpin", "."),
    ]


def test_loci_of_other_types_are_left_out_aloud(path, caplog):
    path.write_text(MIRBASE + gff3("chr1 ShortStack siRNA24_locus 200 600 9 . . ID=Cluster_2"))
    assert read_regions(path) == REGIONS
    assert "left out 1 of type siRNA24_locus;" in caplog.text


def test_a_whole_refseq_annotation_gives_its_precursors():
    regions = read_regions(shared_file("data/genomes/tca_LGX_2.5Mb.gff.gz"))
    loci = read_regions(shared_file("data/genomes/tca_LGX_2.5Mb.mirbase21.bed"))
    assert [region[1:] for region in regions] == [locus[1:] for locus in loci]


AWKWARD = [
    Region("a;b=c,d&e%41 é", "chrEBV(B_95_8)", 0, 80, "+"),
    Region("007", "c%41", 12_345_678, 12_345_700, "-"),
    Region("007", "c%41", 5, 6, "."),
]


def written(writer, path, regions=AWKWARD):
    table = pd.DataFrame(regions, columns=Region._fields).assign(
        probability=pd.Series([0.98765, float("nan"), 1e-9][: len(regions)]),
        MFE=pd.Series([-30.5, float("nan"), -0.0][: len(regions)]),
        reason=pd.Series(["weak, short;\tbent\n", None, ""][: len(regions)]),
    )
    with path.open("w", encoding="utf-8") as file:
        writer(table, file)
    return path.read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("writer", [write_bed, write_gff3])
def test_written_regions_read_back(path, writer):
    written(writer, path)
    assert read_regions(path) == AWKWARD


def test_scores_and_attributes(path):
    assert [line.split("\t")[4] for line in written(write_bed, path)] == ["988", "0", "0"]
    assert written(write_gff3, path, REGIONS)[1:] == [
        "chr1\tcrossmir\tpre_miRNA\t1\t80\t0.98765\t+\t.\t"
        "ID=a;Name=a;mfe=-30.5;reason=weak%2C short%3B%09bent%0A",
        "2\tcrossmir\tpre_miRNA\t1001\t1090\t.\t-\t.\tID=b;Name=b",
    ]


@pytest.mark.parametrize(
    ("contig", "escaped"),
    [
        ("ctg(1)", "ctg(1)"),
        ("a#1#é;b=c,5%", "a#1#é;b=c,5%"),
        ("#a", "%23a"),
        (">a", "%3Ea"),
        ("c%41", "c%2541"),
    ],
)
def test_a_contig_s_name_is_escaped_only_where_it_would_be_misread(path, contig, escaped):
    region = Region("a", contig, 0, 80, "+")
    assert written(write_gff3, path, [region])[1].split("\t")[0] == escaped
    assert read_regions(path) == [region]


@pytest.mark.parametrize("regions", [AWKWARD, []])
def test_genometools_accepts_the_gff3(path, regions):
    written(write_gff3, path, regions)
    command = [program("gt"), "gff3validator", "-typecheck", "so", path]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.stdout == "input is valid GFF3\n"
    assert all("##sequence-region" in warning for warning in result.stderr.splitlines())  # an optional line
