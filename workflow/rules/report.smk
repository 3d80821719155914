# A page of all results and one of each study's, and a target for each part.

STUDY_NAMED = {study.name: study for study in (LOPES, YOUSEF)}
STUDY_SOURCES = {
    LOPES.name: {file for code in SPECIES for file in SPECIES_FILES[code].values()},
    YOUSEF.name: {RELEASE_FILE, *OWN_FILES.values()},
}


report: "../report/run.rst"


rule lopes:
    """Every figure and table of Lopes 2016, and their page."""
    input:
        results_of(LOPES),
        "<results>/lopes/report.html",


rule yousef:
    """Every figure and table of Yousef 2017, and their page."""
    input:
        results_of(YOUSEF),
        "<results>/yousef/report.html",


rule provenance:
    """Where the inputs came from."""
    input:
        results_of(PROVENANCE),


rule finished_results:
    """What `snakemake --report` covers if no target is named."""
    input:
        finished_files,


# This list and both pages are written locally: a job on a cluster is not told which targets were named.
rule record_study_sources:
    """List the origin and checksum of one study's input files."""
    input:
        files=lambda wildcards: list(map(as_input, study_sources(wildcards))),
    output:
        table="<results>/{study}/sources.tsv",
    log:
        "<logs>/{study}/sources.log",
    wildcard_constraints:
        study="|".join(STUDY_NAMED),
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=15),
    params:
        sources=study_sources,
    script:
        "../scripts/sources/record_sources.py"


rule write_report:
    """Gather every figure and table, with its caption, in one self-contained page."""
    input:
        lambda wildcards: page_files(all_entries(wildcards)),
    output:
        page="<results>/report.html",
    log:
        "<logs>/report.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        entries=all_entries,
        settings=config,
    script:
        "../scripts/report/write_report.py"


rule write_study_report:
    """Write the same page for one study, which needs nothing of the other."""
    input:
        lambda wildcards: page_files(study_entries(wildcards)),
    output:
        page="<results>/{study}/report.html",
    log:
        "<logs>/{study}/report.log",
    wildcard_constraints:
        study="|".join(STUDY_NAMED),
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=1000, runtime=5),
    params:
        entries=study_entries,
        settings=config,
    script:
        "../scripts/report/write_report.py"
