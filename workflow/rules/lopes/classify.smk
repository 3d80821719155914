# The study's classifiers on a user's hairpins.

from crossmir.datasets.catalogue import users_file
from crossmir.features.sets import MOTIF_FILE

CLASSIFY = config["lopes"]["classify"]
TO_CLASSIFY = CLASSIFY["fasta"] and source_file(
    users_file("hairpins.fa.gz", CLASSIFY["fasta"]), optional=True
)


rule lopes_classify:
    """Call a user's hairpins with the classifiers and ensembles of the chosen species, and fit no others."""
    input:
        fasta=hairpins_to_classify,
        models=expand(rules.fit_classifiers.output.models, species=CLASSIFY["species"]),
        samples=expand(rules.draw_hairpins.output.samples, species=CLASSIFY["species"]),
        motifs=MOTIF_FILE,
    output:
        table="<results>/lopes/classified.tsv",
    log:
        "<logs>/lopes/classified.log",
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        **allowance(mem_mb=3000, runtime=240),
    params:
        species=CLASSIFY["species"],
        classifiers=CLASSIFY["classifiers"],
        shuffles=config["lopes"]["shuffles"],
        seed=config["seed"],
    script:
        "../../scripts/lopes/classify_hairpins.py"
