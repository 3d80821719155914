# Names and helpers that all rule files share.

from crossmir.datasets.catalogue import users_file
from crossmir.datasets.sources import is_address
from crossmir.datasets.taxonomy import TAXONOMY
from crossmir.paths import project_file
from crossmir.studies.genome.inputs import check_taxa, reference_files
from crossmir.studies.report.contents import (
    LOPES,
    PROVENANCE,
    RECORDED_RUN,
    REPORT_SOURCES,
    STUDIES,
    YOUSEF,
    Entry,
)


pathvars:
    results=f"results/{config['name']}",
    logs=f"logs/{config['name']}",


ENVIRONMENT = str(project_file("envs", "crossmir.yaml"))
# Absolute, because `use rule` would look for a script beside the file that uses the rule.
DRAW_FIGURE = str(project_file("workflow", "scripts", "report", "draw_figure.py"))

SOURCE_AT = {}
RECORDED = set()
MIRRORED = set()
REPORTED = []
FURTHER_SOURCES = {}


def allowance(mem_mb, runtime):
    """A one-thread job's megabytes and minutes, with room above its measured cost. A retry doubles both."""
    return {
        "mem_mb": lambda wildcards, attempt: mem_mb * 2 ** (attempt - 1),
        "runtime": lambda wildcards, attempt: runtime * 2 ** (attempt - 1),
    }


def source_file(source, optional=False):
    """The path that a rule depends on to read a Source. Call it as the rules are read, not in an input function.

    An optional source is one that the default target does not need; sources.tsv and fill_mirror leave it out.
    """
    located = source.through(config["mirror"])
    SOURCE_AT[located.path] = located
    if not optional:
        RECORDED.add(located.path)
        if is_address(source.origin):
            MIRRORED.add(located.path)
    return as_input(located)


def optional_files(sources):
    """The paths of sources that the default target does not need."""
    return [source_file(source, optional=True) for source in sources]


def as_input(source):
    """A file on disk counts by its content, not its date (ancient), and takes no module's prefix (local)."""
    return ancient(local(source.path)) if source.on_disk else source.path


def sources_at(paths):
    """The Source behind each path, in a fixed order."""
    return [SOURCE_AT[path] for path in sorted(paths)]


def judge_files(section):
    """The model and the known miRNAs that a section of the config names."""
    check_taxa(config[section], section)
    model = users_file("detector.npz", config[section]["model"] or SHIPPED_DETECTOR)
    return {
        "model": source_file(model, optional=True),
        "known": KNOWN_FILES,
        "reference": optional_files(reference_files(config[section]["reference"])),
    }


def annotated(output):
    """That output of every genome in the table, which the target cannot do without."""

    def files(wildcards):
        if not GENOMES:
            raise SystemExit(
                "error: name a table of genomes, as in --config 'annotate={genomes: genomes.tsv}'"
            )
        return expand(output, genome=GENOMES)

    return files


def for_species(output, codes, if_none):
    """That output of each species, for a target that cannot do without any."""

    def files(wildcards):
        if not codes:
            raise SystemExit(f"error: {if_none}")
        return expand(output, species=codes)

    return files


def pool_file(pool):
    """The hairpins with their folds: of taxa that were dealt by themselves, or else of the release."""
    return f"<results>/yousef/own/{pool.folder}.tsv" if pool else "<results>/yousef/hairpins.tsv"


def compared_files(comparison):
    """The hairpins and the motifs of a comparison's two taxa."""
    prepared, files = rules.prepare_taxon.output, {}
    for role, dealt in zip(comparison._fields, comparison.dealt):
        files[role] = prepared.hairpins.format(taxon=dealt.folder)
        files[f"{role}_motifs"] = expand(prepared.motifs, taxon=dealt.folder)
    return files


def reported(study, section, title, caption, show, link=(), optional=False, sources=()):
    """Put a result in report.html and in `snakemake --report`, and return its files. See Entry.

    `sources` are the optional sources behind it, which a page lists if it shows the result.
    """
    entry = Entry(study, section, Path(caption).stem, title, tuple(show), tuple(link), optional)
    REPORTED.append(entry)
    FURTHER_SOURCES[entry] = set(sources)
    place = {"caption": str(REPORT_SOURCES / caption), "category": study.title, "subcategory": section}
    labels = {file: {"Result": title, "File": Path(file).name} for file in entry.files}
    return [report(f"<results>/{file}", labels=labels[file], **place) for file in entry.files]


def files_of(entries):
    """The files of some results, marked for `snakemake --report`."""
    return [file for entry in entries for file in getattr(rules, entry.name).input if not callable(file)]


def results_of(study):
    """The files that a study's target makes."""
    return files_of(entry for entry in REPORTED if entry.study == study and not entry.optional)


def asked_for(studies):
    """The results that a page on some studies shows: the optional ones only if they are among the targets."""
    targets = workflow.dag_settings.targets
    return [
        entry
        for entry in REPORTED
        if entry.study in studies and (not entry.optional or getattr(rules, entry.name).rule.name in targets)
    ]


def method_features(wildcards):
    """The study's features, unless the learner reads the sequences."""
    needed = LEARNED[wildcards.method].features != SEQUENCE
    return expand(rules.extract_features.output.features, species=SPECIES if needed else [])


def learner_fingerprint(wildcards):
    """What refits a method when its learner's file is edited, or a package that this imports changes."""
    from crossmir.studies.lopes.methods.estimators import learner_file

    files = [learner_file(LEARNED[wildcards.method])]
    return [code_fingerprint(files), *package_versions(files)]


def hairpins_to_classify(wildcards):
    """The user's FASTA. The target can do without neither it nor a training species."""
    if not (TO_CLASSIFY and CLASSIFY["species"]):
        raise SystemExit(
            "error: name a FASTA file and the species to train on, "
            "as in --config 'lopes={classify: {fasta: mine.fa, species: [hsa]}}'"
        )
    return TO_CLASSIFY


def further_sources(studies):
    """The optional sources behind what a page on some studies shows."""
    return {file for entry in asked_for(studies) for file in FURTHER_SOURCES[entry]}


def study_sources(wildcards):
    """The sources that one study's page lists."""
    return sources_at(STUDY_SOURCES[wildcards.study] | further_sources([STUDY_NAMED[wildcards.study]]))


def with_own_sources(studies):
    """The results of some studies, followed by each one's list of sources."""
    (sources,) = asked_for([PROVENANCE])
    return [*asked_for(studies), sources._replace(show=tuple(f"{one.name}/sources.tsv" for one in studies))]


def study_entries(wildcards):
    """The results on one study's page."""
    return with_own_sources([STUDY_NAMED[wildcards.study]])


def all_entries(wildcards):
    """The results on the page of both studies. The run's own list of sources lacks the optional ones."""
    return with_own_sources([LOPES, YOUSEF]) if further_sources(STUDIES) else asked_for(STUDIES)


def page_files(entries):
    """All that a page is made from."""
    recorded = [RECORDED_RUN / file for entry in entries for file in entry.tables]
    shipped = [*sorted(REPORT_SOURCES.iterdir()), TAXONOMY, *filter(Path.is_file, recorded)]
    return [*(f"<results>/{file}" for entry in entries for file in entry.files), *map(str, shipped)]


def finished_files(wildcards):
    """The files of every result that has been made; if there is none, those that Snakemake will miss."""
    finished = [entry for entry in REPORTED if all(Path(file).exists() for file in files_of([entry]))]
    return files_of(finished) or results_of(LOPES)


def name_report():
    """Say where the reports are that this run asked for; that of both studies stands for the others."""
    for writer in (rules.write_report, rules.write_study_report):
        pages = sorted(job.output.page for job in workflow.dag.jobs if job.rule is writer.rule)
        if pages:
            print(*(f"Open the report: {Path(page).resolve()}" for page in pages), sep="\n")
            return
