# The genome scan, scattered over jobs. The default target does not ask for it.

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
        known=KNOWN_FILES,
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
        known=KNOWN_FILES,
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
        kingdom=config["scan"]["kingdom"],
        prior=config["scan"]["prior"],
        min_probability=config["scan"]["min_probability"],
    script:
        "../scripts/genome/rank_loci.py"


rule scan:
    """The loci of the genome named in the setting scan.genome."""
    input:
        rules.rank_loci.output,
