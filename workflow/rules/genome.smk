# The genome scan, scattered over jobs, and the annotation of genomes. The default target asks for neither.

from crossmir.datasets.catalogue import users_file
from crossmir.paths import PACKAGE
from crossmir.studies.genome.inputs import read_genomes
from crossmir.studies.settings import exit_on_data_error

SHIPPED_DETECTOR = str(project_file("resources", "models", "detector.npz"))
PAGE_FILES = sorted((PACKAGE / "pages" / "candidate_page").glob("*"))

with exit_on_data_error():
    SCAN_FILES = judge_files("scan")
    SCAN_FILES["genome"] = source_file(users_file("genome.fa.gz", config["scan"]["genome"]), optional=True)
    ANNOTATE_FILES = judge_files("annotate")
    GENOMES = read_genomes(config["annotate"]["genomes"])

SCAN_JUDGE = {name: config["scan"][name] for name in ("kingdom", "species", "reference", "without")}
GENOME_FILES = {
    name: {"genome": source_file(row.genome, optional=True), "reads": optional_files(row.reads)}
    for name, row in GENOMES.items()
}


rule search_genome:
    """Find and score the stem-loops in one share of the genome's pieces."""
    input:
        **SCAN_FILES,
    output:
        hits="<results>/scan/hits/{share}_of_{shares}.parquet",
    log:
        "<logs>/scan/hits/{share}_of_{shares}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=240),
    params:
        **SCAN_JUDGE,
    script:
        "../scripts/genome/search_genome.py"


rule rank_loci:
    """Merge the hits into loci, and write them as GFF3, BED, FASTA and a page."""
    input:
        **SCAN_FILES,
        hits=expand(
            rules.search_genome.output.hits,
            share=range(config["scan"]["jobs"]),
            shares=config["scan"]["jobs"],
        ),
        page=PAGE_FILES,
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
        **SCAN_JUDGE,
        prior=config["scan"]["prior"],
        min_probability=config["scan"]["min_probability"],
    script:
        "../scripts/genome/rank_loci.py"


rule scan:
    """The loci of the genome named in the setting scan.genome."""
    input:
        rules.rank_loci.output,


rule annotate_genome:
    """Find and name one genome's miRNA genes, from homology and its libraries."""
    input:
        unpack(lambda wildcards: GENOME_FILES[wildcards.genome]),
        **ANNOTATE_FILES,
        read_weights=str(project_file("resources", "models", "reads.npz")),
        page=PAGE_FILES,
    output:
        gff3="<results>/annotate/{genome}/mirna.gff3",
        precursors="<results>/annotate/{genome}/mirna.hairpin.fa",
        matures="<results>/annotate/{genome}/mirna.mature.fa",
        genes="<results>/annotate/{genome}/mirna.genes.tsv",
        families="<results>/annotate/{genome}/mirna.families.tsv",
        report="<results>/annotate/{genome}/mirna.html",
    log:
        "<logs>/annotate/{genome}.log",
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        **allowance(mem_mb=4000, runtime=120),
    params:
        species=lambda wildcards: GENOMES[wildcards.genome].species,
        adapter=lambda wildcards: GENOMES[wildcards.genome].adapter,
        code=lambda wildcards: GENOMES[wildcards.genome].code,
        reference=config["annotate"]["reference"],
        without=config["annotate"]["without"],
        min_probability=config["annotate"]["min_probability"],
    script:
        "../scripts/genome/annotate_genome.py"


rule compare_genomes:
    """Count each family's genes in each genome."""
    input:
        families=annotated(rules.annotate_genome.output.families),
    output:
        table="<results>/annotate/families.tsv",
    log:
        "<logs>/annotate_families.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        genomes=list(GENOMES),
    script:
        "../scripts/genome/compare_genomes.py"


rule annotate:
    """The miRNA genes of each genome in the table that the setting annotate.genomes names."""
    input:
        annotated(rules.annotate_genome.output),
        rules.compare_genomes.output,
