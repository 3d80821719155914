# One page of all results, and a target for each of its parts.


report: "../report/run.rst"


rule lopes:
    """Every figure and table of Lopes 2016."""
    input:
        results_of(LOPES),


rule yousef:
    """Every figure and table of Yousef 2017."""
    input:
        results_of(YOUSEF),


rule provenance:
    """Where the inputs came from."""
    input:
        results_of(PROVENANCE),


rule write_report:
    """Gather every figure and table, with its caption, in one self-contained page."""
    input:
        results=[*rules.lopes.input, *rules.yousef.input, *rules.provenance.input],
        texts=sorted(REPORT_SOURCES.iterdir()),
    output:
        page="<results>/report.html",
    log:
        "<logs>/report.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        entries=[entry for entry in REPORTED if not entry.optional],
        settings=config,
    script:
        "../scripts/report/write_report.py"
