# One page of all results, and the targets that contents.yaml declares.

from crossmir.studies.report.contents import REPORT_SOURCES, by_target, read_contents

REPORT = f"{RESULTS}/report.html"
ENTRIES = read_contents()
# Each result, with the caption and categories that `snakemake --report` shows.
CAPTIONED = {
    file: report(
        f"{RESULTS}/{file}",
        caption=f"{REPORT_SOURCES}/{entry.name}.rst",
        category=entry.study.title,
        subcategory=entry.section,
        labels={"Result": entry.title, "File": Path(file).name},
    )
    for entry in ENTRIES
    for file in entry.show + entry.link
}


report: "../report/run.rst"


rule write_report:
    """Gather every figure and table, with its caption, in one self-contained page."""
    input:
        results=list(CAPTIONED.values()),
        texts=sorted(REPORT_SOURCES.iterdir()),
    output:
        page=REPORT,
    log:
        f"{LOGS}/report.log",
    conda:
        ENVIRONMENT
    resources:
        **allowance(mem_mb=500, runtime=5),
    params:
        code=code_of("report/write_report"),
        settings=config,
    script:
        "../scripts/report/write_report.py"


for target, entries in by_target(ENTRIES).items():

    rule:
        name:
            target
        input:
            [CAPTIONED[file] for entry in entries for file in entry.show + entry.link],
