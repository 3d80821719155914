# Input files: downloading, mirroring and recording them.

from crossmir.datasets.sources import DOWNLOADS

# Public hosts turn away a client that opens many transfers. `--resources downloads=N` overrides this.
if "downloads" not in workflow.global_resources:
    workflow.register_resource("downloads", 3)


rule download_source:
    """Fetch one input file and check its content."""
    output:
        file=f"{DOWNLOADS}/{{origin,[0-9a-f]{{12}}}}/{{name}}",
    log:
        "logs/downloads/{origin}/{name}.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=60),
        downloads=1,
    params:
        source=lambda wildcards: SOURCE_AT[f"{DOWNLOADS}/{wildcards.origin}/{wildcards.name}"],
    script:
        "../scripts/sources/download_source.py"


rule record_sources:
    """List the origin and checksum of every input file."""
    input:
        files=lambda wildcards: list(map(as_input, sources_at(RECORDED))),
    output:
        table="<results>/sources.tsv",
    log:
        "<logs>/sources.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=15),
    params:
        sources=lambda wildcards: sources_at(RECORDED),
    script:
        "../scripts/sources/record_sources.py"


rule fill_mirror:
    """Gather the study's downloads in a folder that a machine without internet can use as its mirror."""
    input:
        files=lambda wildcards: list(map(as_input, sources_at(MIRRORED))),
    log:
        "<logs>/fill_mirror.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=30),
    params:
        sources=lambda wildcards: sources_at(MIRRORED),
        folder=config["fill_mirror"],
    script:
        "../scripts/sources/fill_mirror.py"


rule input_sources:
    input:
        reported(
            PROVENANCE,
            section="Inputs",
            title="Sources and checksums",
            caption="input_sources.rst",
            show=["sources.tsv"],
        ),
