# Input files: downloading, mirroring and recording them.

from crossmir.datasets.sources import DOWNLOADS

SOURCES = f"{RESULTS}/sources.tsv"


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
    params:
        source=lambda wildcards, output: SOURCE_AT[output.file],
    script:
        "../scripts/sources/download_source.py"


rule record_sources:
    """List the origin and checksum of every input file."""
    input:
        files=lambda wildcards: sorted(RECORDED),
    output:
        table=SOURCES,
    log:
        f"{LOGS}/sources.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=15),
    params:
        code=code_of("sources/record_sources"),
        sources=sources_of,
        stamps=lambda wildcards: stamps_of(RECORDED),
    script:
        "../scripts/sources/record_sources.py"


rule fill_mirror:
    """Gather the study's downloads in a folder that a machine without internet can use as its mirror."""
    input:
        files=lambda wildcards: sorted(MIRRORED),
    log:
        f"{LOGS}/fill_mirror.log",
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=30),
    params:
        sources=sources_of,
        folder=config["fill_mirror"],
    script:
        "../scripts/sources/fill_mirror.py"
