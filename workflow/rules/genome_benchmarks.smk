# The weights of reads, and the tests of annotate. The default target asks for none of these.

from crossmir.studies.genome import sources as genome_sources
from crossmir.studies.genome.trials import EVIDENCE, ORGANISMS, SPLITS

ORGANISM_FILES = {
    name: {
        "genome": source_file(detector_sources.GENOMES[name], optional=True),
        "libraries": optional_files(genome_sources.LIBRARIES[name]),
        "entries": source_file(genome_sources.MIRBASE_LOCI[name], optional=True),
        # MirGeneDB has no plants.
        "genes": source_file(
            (genome_sources.MIRBASE_LOCI | genome_sources.MIRGENEDB_LOCI)[name], optional=True
        ),
        "model": f"<results>/models/detector/{organism.fold}/detector.npz",
    }
    for name, organism in ORGANISMS.items()
}
PEER_FILES = {key: source_file(source, optional=True) for key, source in genome_sources.PEER_CALLS.items()}


wildcard_constraints:
    organism="|".join(ORGANISMS),


rule collect_piles:
    """Measure piles of reads on a species' genes and on other RNAs, without its test chromosome."""
    input:
        unpack(lambda wildcards: ORGANISM_FILES[wildcards.organism]),
        curated=DETECTOR_DATA["genes"],
        windows=optional_files(detector_sources.WINDOWS),
        plant_dna=source_file(detector_sources.GENOMES["arabidopsis_pieces"], optional=True),
        other_rnas=optional_files([detector_sources.OTHER_RNAS, *detector_sources.TRANSPOSONS]),
        shallow_library=source_file(genome_sources.SHALLOW_HUMAN_LIBRARY, optional=True),
    output:
        piles="<results>/models/genome/piles/{organism}.parquet",
    log:
        "<logs>/models/genome/piles/{organism}.log",
    wildcard_constraints:
        organism="|".join(SPLITS["test"]),
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=2000, runtime=10),
    params:
        seed=config["seed"],
    script:
        "../scripts/genome/collect_piles.py"


rule collect_worm_piles:
    """Measure the piles of the whole worm, and those that other species' reads make in it by chance."""
    input:
        **ORGANISM_FILES["worm"],
        human_libraries=ORGANISM_FILES["human"]["libraries"],
        plant_libraries=ORGANISM_FILES["arabidopsis"]["libraries"],
    output:
        piles="<results>/models/genome/piles/worm.parquet",
    log:
        "<logs>/models/genome/piles/worm.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=2000, runtime=10),
    script:
        "../scripts/genome/collect_worm_piles.py"


rule fit_read_weights:
    """Fit what reads add to the judge's odds, and compare ways to use them."""
    input:
        piles=expand("<results>/models/genome/piles/{organism}.parquet", organism=ORGANISMS),
    output:
        model="<results>/models/reads.npz",
        designs="<results>/models/benchmarks/annotate_designs.tsv",
    log:
        "<logs>/models/reads.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        seed=config["seed"],
    script:
        "../scripts/genome/fit_read_weights.py"


rule try_annotate:
    """Run the command, with the shipped weights of reads, on a genome that its detector never saw."""
    input:
        unpack(lambda wildcards: ORGANISM_FILES[wildcards.organism]),
        weights=str(project_file("resources", "models", "reads.npz")),
        known=KNOWN_FILES,
        mirbase_matures=MIRBASE_FILES[1],
        mirgenedb_matures=MIRGENEDB_FILES[1:],
    output:
        genes="<results>/models/genome/{organism}/{evidence}.genes.tsv",
        scores="<results>/models/genome/{organism}/{evidence}.scores.tsv",
    log:
        "<logs>/models/genome/{organism}/{evidence}.log",
    wildcard_constraints:
        evidence="|".join(EVIDENCE),
    conda:
        ENVIRONMENT
    threads: 2  # it uses one, but is timed, and a busy neighbour slows a core
    resources:
        **allowance(mem_mb=2000, runtime=10),
    script:
        "../scripts/genome/try_annotate.py"


rule summarise_annotate_trials:
    """How many known genes and other loci do annotate and its peers call?"""
    input:
        scores=expand(
            rules.try_annotate.output.scores, organism=lookup("{split}", within=SPLITS), evidence=EVIDENCE
        ),
        peers=list(PEER_FILES.values()),
        entries=[ORGANISM_FILES[organism]["entries"] for organism, _ in PEER_FILES],
        genes=[ORGANISM_FILES[organism]["genes"] for organism, _ in PEER_FILES],
    output:
        table="<results>/models/benchmarks/annotate_{split,validation|test}.tsv",
    log:
        "<logs>/models/benchmarks/annotate_{split}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        peers=list(PEER_FILES),
    script:
        "../scripts/genome/summarise_annotate_trials.py"
