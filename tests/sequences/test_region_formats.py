import gzip
import subprocess

import pandas as pd
import pytest

from crossmir.errors import DataError
from crossmir.sequences.region_formats import MAX_LINE_LENGTH, read_regions
from crossmir.sequences.region_writers import write_bed, write_gff3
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
GRANGES = "seqnames\tstart\tend\twidth\tstrand\tname\nchr1\t1\t80\t80\t+\ta\n2\t1001\t1090\t90\t-\tb\n"
MIRDEEP2 = """miRDeep2 score\tnovel miRNAs reported by miRDeep2\testimated signal-to-noise
10\t0\t7.5

novel miRNAs predicted by miRDeep2
provisional id\tmiRDeep2 score\tprecursor coordinate
a\t5.7\tchr1:0..80:+

mature miRBase miRNAs detected by miRDeep2
tag id\tmiRDeep2 score\tprecursor coordinate
b\t-0.8\t2:1000..1090:-

#miRBase miRNAs not detected by miRDeep2
miRBase precursor id\ttotal read count\tmiRBase precursor sequence
c\t0\tacgu
"""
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
    "gff3 with unannounced sequences": MIRBASE + ">chr1\n" + "A" * 2 * MAX_LINE_LENGTH,
    "strand in column 5": BED.replace("\t0\t+", "\t+").replace("\t0\t-", "\t-"),
    "strand before the score": "chr1\t0\t80\ta\t+\t7\n2\t1000\t1090\tb\t-\t0.5\n",
    "strand in column 4": "chr1\t0\t80\t+\ta\n2\t1000\t1090\t-\tb\n",
    "two beds side by side": BED.replace("\n", "\tchr1\t5\t9\t2\t10\t20\n"),
    "ensembl": gff3(
        "chr1 . chromosome 1 2000 . . . ID=chromosome:1",
        "chr1 . gene 100 900 . + . ID=gene:P;Name=PROT;biotype=protein_coding",
        "chr1 . ncRNA_gene 1 80 . + . ID=gene:1;Name=a;biotype=miRNA",
        "chr1 . miRNA 1 80 . + . ID=transcript:1;Parent=gene:1;Name=a-201;biotype=miRNA",
        "chr1 . exon 1 80 . + . Parent=transcript:1",
        "2 . ncRNA_gene 1001 1090 . - . ID=gene:2;biotype=miRNA",
        "2 . miRNA 1001 1090 . - . ID=transcript:2;Parent=gene:2;Name=b;biotype=miRNA",
    ),
    "gencode": gff3(
        "chr1 . gene 1 80 . + . ID=G1;gene_type=miRNA;gene_name=a",
        "chr1 . transcript 1 80 . + . ID=T1;Parent=G1;gene_type=miRNA;gene_name=a;transcript_type=miRNA",
        "chr1 . exon 1 80 . + . ID=E1;Parent=T1;gene_type=miRNA;gene_name=a;transcript_type=miRNA",
        "2 . gene 1001 1090 . - . ID=G2;gene_type=miRNA;gene_name=b",
    ),
    "refseq": gff3(
        "chr1 . gene 1 80 . + . ID=g1;Name=a;gene_biotype=miRNA",
        "chr1 . primary_transcript 1 80 . + . ID=r1;Parent=g1;Name=NR_1",
        "2 . gene 1001 1090 . - . ID=g2;Name=b;gene_biotype=miRNA",
        "2 . primary_transcript 1001 1090 . - . ID=r2;Parent=g2;Name=NR_2",
    ),
    "mir-prefer": family("miRNA-precursor", "miRNA", "Other").replace("Name", "NAME"),
    "mirmachine": gff3(
        "chr1 . microRNA 1 80 . + . gene_id=a;E-value=1", "2 . microRNA 1001 1090 . - . gene_id=b"
    ),
    "shortstack 3": gff3(
        "chr1 . nc_RNA 1 80 . + . ID=a;MIRNA=Y",
        "chr1 . nc_RNA 200 600 . + . ID=c;MIRNA=N11",
        "2 . nc_RNA 1001 1090 . - . ID=b;MIRNA=Y",
    ),
    "granges": GRANGES,
    "granges with row names": '"seqnames" "start" "end" "width" "strand" "name"\n'
    '"1" "chr1" 1 80 80 "+" "a"\n"2" "2" 1001 1090 90 "-" "b"\n',
    "granges as csv, under a title": "Table S1\n\n" + GRANGES.replace("\t", ","),
    "lengths that count from 0": "id;chr;start;end;length;strand\na;chr1;0;80;80;+\nb;2;1000;1090;90;-\n",
    "a title that tells": "Gene name\tStrand\tChromosome\tstart_1based\tGene end\n"
    "a\t1\tchr1\t1\t80\nb\t-1\t2\t1001\t1090\n",
    "commented titles": "# from a scan\n#chr\tstart\tend\tname\tscore\tstrand\n" + BED,
    "gff3 with commented titles": MIRBASE.replace(
        "\n", "\n#chr\tfrom\ttype\tstart\tend\tscore\tstrand\tphase\tmore\n", 1
    ),
    "a bed with a further name": "#chr\tstart\tend\tid\tscore\tstrand\thost_name\n"
    + BED.replace("\n", "\tx\n"),
    "a comment that names columns": "# hg19: contig start end\n" + BED,
    "commented titles that count from 1": "#chr\tstart_1based\tend\tname\tstrand\n"
    "chr1\t1\t80\ta\t+\n2\t1001\t1090\tb\t-\n",
    "ucsc's table": "#bin\tchrom\tchromStart\tchromEnd\tname\tscore\tstrand\n"
    + "".join(f"585\t{line}\n" for line in BED.splitlines()),
    "bed's titles in another order": "chrom\tchromStart\tchromEnd\treads\tname\tstar seen\tstrand\n"
    "chr1\t0\t80\t7\ta\t-\t+\n2\t1000\t1090\t9\tb\t+\t-\n",
    "matures before precursors": "miRNA,chr,mature_start,mature_end,mature_length,start,end,length,strand\n"
    "a,chr1,5,26,22,1,80,80,+\nb,2,1005,1026,22,1001,1090,90,-\n",
    "featureCounts": "Geneid\tChr\tStart\tEnd\tStrand\tLength\n"
    "a\tchr1\t1\t80\t+\t80\nb\t2\t1001\t1090\t-\t90\n",
    "shortstack's table": "Name\tChrom\tStart\tEnd\tLength\tStrand\tMIRNA\n"
    "a\tchr1\t1\t80\t80\t+\tY\nc\tchr1\t201\t600\t400\t.\tN\nb\t2\t1001\t1090\t90\t-\tY\n",
    "mirdeep2's table": MIRDEEP2,
    "mirdeep2's table from a spreadsheet": MIRDEEP2.replace("\t", ",").replace("\n\n", "\n,,\n"),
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
    "count from 0, as in BED, or from 1": b"chr\tstart\tend\tstrand\nchr1\t1\t80\t+\n",
    "title that column start_0based": b"#name\tchr\tstart\tend\na\t1\t5\t80\n",
    "does not say whether": GRANGES.replace("\t90\t", "\t89\t").encode(),
    "line 1: the blocks do not span": b"chr1\t0\t80\ta\t0\t+\t0\t80\t0\t2\t30,30\t0,40\n",
    "line 1: the blocks of 'a' overlap": b"chr1\t0\t80\ta\t0\t+\t0\t80\t0\t2\t50,40\t0,40\n",
    "line 6: the row has no precursor coordinate": MIRDEEP2.replace("chr1:0..80:+", "").encode(),
    "line 1: .* is not a position": MIRDEEP2.replace("precursor coord", "", 1).encode(),
    "no precursors, only 1 of type siRNA24_locus": gff3("chr1 . siRNA24_locus 9 400 . . . ID=a").encode(),
    "no precursors, only 1 of type miRNA": gff3("chr1 . miRNA 9 30 . + . ID=a").encode(),
    "no precursors, only 1 of type region, 1 of type gene": gff3(
        "chr1 . region 1 900 . + . ID=a", "chr1 . gene 9 400 . + . ID=b"
    ).encode(),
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


@pytest.mark.parametrize("kind", ["refseq", "gencode", "mir-prefer", "mirmachine", "mirbase"])
def test_a_precursor_s_own_gene_and_matures_are_not_left_out(path, kind, caplog):
    path.write_text(ORDINARY[kind])
    read_regions(path)
    assert not caplog.text


@pytest.mark.parametrize(
    ("line", "region"),
    [
        ("track\t0\t80\ta\t0\t+", Region("a", "track", 0, 80, "+")),
        ("browser\t.\tpre_miRNA\t1\t80\t.\t+\t.\tID=a", Region("a", "browser", 0, 80, "+")),
        ("chr1\t0\t80\t-", Region("chr1:1-80(-)", "chr1", 0, 80, "-")),
        ("chr1\t0\t80\t-\t0\t+", Region("-", "chr1", 0, 80, "+")),
        ("chr1\t1e+05\t100080.0\ta", Region("a", "chr1", 100_000, 100_080, ".")),
        ("chr1\t.\tpre_miRNA\t1\t80\t.\t+\t.\tmy best", Region("chr1:1-80(+)", "chr1", 0, 80, "+")),
        ("chr1\t5\t5\ta", Region("a", "chr1", 5, 5, ".")),
        ("chr1\t1\t80\t80\t-", Region("chr1:1-80(-)", "chr1", 0, 80, "-")),
    ],
)
def test_rows_that_look_like_something_else(path, line, region):
    path.write_text(line)
    assert read_regions(path) == [region]


def test_features_of_one_noncommittal_type_are_taken_aloud(path, caplog):
    path.write_text(ORDINARY["other types"])
    assert read_regions(path) == REGIONS
    assert "no feature is marked as a precursor, so took the 2 of type ncRNA" in caplog.text


def test_a_file_s_name_can_tell_that_its_titled_starts_count_from_0(tmp_path):
    (tmp_path / "a.bed").write_text("chr\tstart\tend\tname\tscore\tstrand\n" + BED)
    assert read_regions(tmp_path / "a.bed") == REGIONS


def test_names_under_mirna_are_not_shortstack_s_verdicts(path):
    path.write_text("miRNA\tchr\tstart_0based\tend\nN1\tchr1\t0\t80\nmir-8\tchr1\t100\t180\n")
    assert [region.id for region in read_regions(path)] == ["N1", "mir-8"]


def test_mirdeep2_s_coordinates_are_as_long_as_its_precursors():
    path = shared_file("data/peers/formats/mirdeep2_result.csv.gz")
    rows = [line.split("\t") for line in gzip.decompress(path.read_bytes()).decode().splitlines()]
    expected = [(row[0], len(row[-2])) for row in rows if ".." in row[-1]]
    assert [(region.id, region.length) for region in read_regions(path)] == expected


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
