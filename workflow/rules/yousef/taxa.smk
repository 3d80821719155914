# From miRBase and the user's files to each taxon's hairpins, folds and motifs.

from crossmir.datasets.catalogue import mirbase, users_file
from crossmir.studies.yousef.design import motif_source
from crossmir.studies.yousef.near_copies import BUNDLED_GROUPS
from crossmir.studies.yousef.taxa import Side, read_plan

PLAN = read_plan(config["yousef"])
DEALT, OWN_POOLS = PLAN.dealt, PLAN.own_pools
DESCRIBED = {dealt.side: folder for folder, dealt in DEALT.items()}
RELEASE = mirbase(config["yousef"]["release"])
RELEASE_FILE = source_file(RELEASE)
OWN_FILES = {
    name: source_file(users_file(f"yousef/{Side(name, ()).folder}.fa", place))
    for name, place in config["yousef"]["fasta"].items()
    if any(name in pool.species for pool in OWN_POOLS.values())
}
OWN_IN = {folder: [name for name in pool.species if name in OWN_FILES] for folder, pool in OWN_POOLS.items()}
GROUPED_RELEASES = [mirbase(release) for release in (20, 21, 22)]
MOTIF_SOURCES = [motif_source(fold) for fold in range(config["yousef"]["folds"] + 1)]
FOLD_SETTINGS = {"seed": config["seed"]} | {
    name: config["yousef"][name] for name in ("folds", "similarity", "identity")
}


rule group_releases:
    """Find the near-copies in whole releases. resources/near_copy_groups.npz is a copy of the result."""
    input:
        optional_files(GROUPED_RELEASES),
    output:
        groups="<results>/yousef/near_copy_groups.npz",
    log:
        "<logs>/yousef/near_copy_groups.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1500, runtime=30),
    params:
        sources=GROUPED_RELEASES,
        similarity=config["yousef"]["similarity"],
        identity=config["yousef"]["identity"],
    script:
        "../../scripts/yousef/group_releases.py"


rule deal_folds:
    """Group near-copies over all species and deal the groups into folds."""
    input:
        hairpins=RELEASE_FILE,
        own=[],
        groups=BUNDLED_GROUPS,
    output:
        pool="<results>/yousef/hairpins.tsv",
    log:
        "<logs>/yousef/hairpins.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1500, runtime=15),
    params:
        source=RELEASE,
        species=config["yousef"]["species"],
        own=[],
        settings=FOLD_SETTINGS,
    script:
        "../../scripts/yousef/deal_folds.py"


rule deal_own_folds:
    """Group and deal only the taxa of one comparison, where one holds a file of the user's."""
    input:
        hairpins=RELEASE_FILE,
        own=lambda wildcards: [OWN_FILES[name] for name in OWN_IN[wildcards.pool]],
    output:
        pool="<results>/yousef/own/{pool}.tsv",
    log:
        "<logs>/yousef/own/{pool}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1500, runtime=15),
    params:
        source=RELEASE,
        species=lambda wildcards: OWN_POOLS[wildcards.pool].species,
        own=lambda wildcards: OWN_IN[wildcards.pool],
        settings=FOLD_SETTINGS,
    script:
        "../../scripts/yousef/deal_folds.py"


rule prepare_taxon:
    """Remove one taxon's redundancy, and discover its motifs once for all hairpins and once per fold."""
    input:
        pool=lambda wildcards: pool_file(DEALT[wildcards.taxon].pool),
    output:
        hairpins="<results>/yousef/taxa/{taxon}/hairpins.tsv",
        motifs=[f"<results>/yousef/taxa/{{taxon}}/{source}.meme" for source in MOTIF_SOURCES],
    log:
        "<logs>/yousef/taxa/{taxon}.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=15),
    params:
        identity=config["yousef"]["identity"],
        folds=config["yousef"]["folds"],
        motifs=config["yousef"]["motifs"],
        taxon=lambda wildcards: DEALT[wildcards.taxon].side,
        seed=config["seed"],
    script:
        "../../scripts/yousef/prepare_taxon.py"


rule describe_taxa:
    """Tabulate how many hairpins each protocol keeps of each taxon."""
    input:
        hairpins=expand(rules.prepare_taxon.output.hairpins, taxon=DESCRIBED.values()),
    output:
        table="<results>/yousef/tables/taxa.tsv",
    log:
        "<logs>/yousef/tables/taxa.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        taxa=list(DESCRIBED),
    script:
        "../../scripts/yousef/describe_taxa.py"


rule yousef_taxa:
    input:
        reported(
            YOUSEF,
            section="1. Data",
            title="Taxa",
            caption="yousef_taxa.rst",
            show=["yousef/tables/taxa.tsv"],
        ),
