# The origin of resources/ss_motifs.txt. No other rule asks for this one.

from crossmir.datasets.bundled import HAIRPINS
from crossmir.studies.lopes.data.reserved import RESERVED_FILES


rule mine_motifs:
    """Mine FS5's sequence-structure motifs from hairpins and genes that no study tests on."""
    input:
        hairpins=HAIRPINS,
        genes=RESERVED_FILES,
        species=project_file("config", "species.tsv"),
    output:
        motifs="<results>/motifs/ss_motifs.txt",
    log:
        "<logs>/motifs/ss_motifs.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1500, runtime=10),
    params:
        seed=config["seed"],
    script:
        "../../scripts/lopes/mine_motifs.py"
