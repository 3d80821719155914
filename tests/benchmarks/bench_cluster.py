"""Clustering beside dnaclust and vsearch, FASTA file to clusters, one thread each; then all of miRBase 21."""

import resource
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from timing import cpu_seconds, report

from crossmir.paths import project_file
from crossmir.sequences.cluster import (
    cluster_by_edit_distance,
    cluster_by_identity,
    has_relative,
    linked_groups,
)
from crossmir.sequences.fasta import read_fasta

CLADES = {
    "apes": {"hsa", "ptr", "ggo", "ppy", "ppa", "ssy"},
    "grasses": {"osa", "zma", "sbi", "bdi", "tae", "hvu", "ata"},
}


def program_seconds(*command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def cluster_file(cluster, path):
    return cluster([record.sequence for record in read_fasta(path)])


def compare(name, sequences, path):
    path.write_text("".join(f">{n}\n{s.replace('U', 'T')}\n" for n, s in enumerate(sequences)))
    task = f"{len(sequences)} hairpins of {name}"
    ours = cpu_seconds(partial(cluster_file, cluster_by_edit_distance, path), repeats=3)
    report(f"Edit distance, {task}", ours, "dnaclust", program_seconds("dnaclust", "-s", "0.8", path))
    ours = cpu_seconds(partial(cluster_file, cluster_by_identity, path), repeats=5)
    vsearch = ("vsearch", "--cluster_fast", path, "--id", "0.9", "--threads", "1", "--uc", "-")
    report(f"Identity, {task}", ours, "vsearch", min(program_seconds(*vsearch) for _ in range(5)))


def main():
    records = list(read_fasta(project_file("resources", "mirbase21", "hairpin.fa.gz")))
    with tempfile.TemporaryDirectory() as folder:
        for name, species in CLADES.items():
            clade = [r.sequence for r in records if r.id[:3] in species and set(r.sequence) <= set("ACGU")]
            compare(name, clade, Path(folder, "clade.fa"))

    everything = [record.sequence for record in records]
    for work in (cluster_by_edit_distance, cluster_by_identity, linked_groups):
        print(f"{work.__name__}, all {len(everything)}: {cpu_seconds(partial(work, everything)):.3g} s")
    seconds = cpu_seconds(partial(has_relative, everything[::21][:1350], everything[1::400][:60]), repeats=3)
    print(f"has_relative, 1,350 x 60: {seconds:.3g} s")


if __name__ == "__main__":
    main()
