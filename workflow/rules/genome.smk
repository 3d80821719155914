# The genome scan, scattered over jobs, and its benchmarks. The default target asks for none of these.

from crossmir.datasets.catalogue import users_file
from crossmir.paths import PACKAGE

SHIPPED_DETECTOR = str(project_file("resources", "models", "detector.npz"))
SCAN_MODEL = source_file(
    users_file("detector.npz", config["scan"]["model"] or SHIPPED_DETECTOR), optional=True
)
SCAN_GENOME = source_file(users_file("genome.fa.gz", config["scan"]["genome"]), optional=True)


rule search_genome:
    """Find and score the stem-loops in one share of the genome's pieces."""
    input:
        genome=SCAN_GENOME,
        model=SCAN_MODEL,
    output:
        hits="<results>/scan/hits/{share}_of_{shares}.parquet",
    log:
        "<logs>/scan/hits/{share}_of_{shares}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=240),
    params:
        kingdom=config["scan"]["kingdom"],
    script:
        "../scripts/genome/search_genome.py"


rule rank_loci:
    """Merge the hits into loci, and write them as GFF3, BED, FASTA and a page."""
    input:
        hits=expand(
            rules.search_genome.output.hits,
            share=range(config["scan"]["jobs"]),
            shares=config["scan"]["jobs"],
        ),
        model=SCAN_MODEL,
        known=sorted(project_file("resources", "mirbase21").glob("*.fa.gz")),
        page=sorted((PACKAGE / "pages" / "candidate_page").glob("*")),
    output:
        gff3="<results>/scan/loci.gff3",
        bed="<results>/scan/loci.bed",
        fasta="<results>/scan/loci.fa",
        report="<results>/scan/loci.html",
    log:
        "<logs>/scan/loci.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=30),
    params:
        prior=config["scan"]["prior"],
        min_probability=config["scan"]["min_probability"],
    script:
        "../scripts/genome/rank_loci.py"


rule evaluate_scan:
    """Scan a real genome with a detector that saw nothing of its species."""
    input:
        examples=rules.collect_examples.output.examples,
        genome=lookup("{genome}", within=GENOME_FILES),
        known=[DETECTOR_SOURCES["release21"], DETECTOR_SOURCES["release22"]],
        lineages=TAXONOMY,
    output:
        loci="<results>/models/benchmarks/scan_{genome}_loci.tsv",
        recall="<results>/models/benchmarks/scan_{genome}_recall.tsv",
    log:
        "<logs>/models/benchmarks/scan_{genome}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=2000, runtime=20),
    params:
        kingdom=lookup("{genome}", within=model_sources.GENOME_KINGDOMS),
        seed=config["seed"],
    script:
        "../scripts/genome/evaluate_scan.py"


rule scan:
    """The loci of the genome named in the setting scan.genome."""
    input:
        rules.rank_loci.output,


rule scan_benchmarks:
    """Recall against calls per Mb, in a virus, a beetle and a plant."""
    input:
        expand(rules.evaluate_scan.output, genome=GENOME_FILES),
