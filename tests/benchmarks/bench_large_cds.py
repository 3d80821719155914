"""The download and data rules on a CDS file of human's size and form, served on loopback."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from xopen import xopen

from crossmir.datasets.bundled import cds_samples
from crossmir.paths import project_file
from crossmir.sequences.fasta import read_fasta
from crossmir.tables import read_table
from loopback import serve

RECORDS, GENES = 211_446, 19_433
HEADER = (
    ">ENST{0:011}.1 cds chromosome:GRCh38:1:1:9:1 gene:ENSG{1:011}.1 gene_biotype:protein_coding "
    "transcript_biotype:protein_coding gene_symbol:G{1} description:a protein [Source:HGNC Symbol]\n"
)


def write_cds(path):
    """Genes have the bundled human ones' lengths and codons, and isoforms are their last halves or more."""
    random = np.random.default_rng(1)
    models = [gene.sequence.replace("U", "T") for gene in read_fasta(cds_samples()["hsa"])]
    counts = 1 + random.multinomial(RECORDS - GENES, random.dirichlet(np.ones(GENES)))
    with xopen(path, "wt", threads=0) as file:
        for gene, (first, count) in enumerate(zip(counts.cumsum() - counts, counts, strict=True)):
            codons = np.frombuffer(models[gene % len(models)].encode(), "S3")
            whole = random.permutation(codons).tobytes().decode()
            for isoform, start in enumerate([0, *3 * random.integers(len(codons) // 2, size=count - 1)]):
                lines = (whole[k : k + 60] for k in range(start, len(whole), 60))
                file.write(HEADER.format(first + isoform, gene) + "\n".join(lines) + "\n")


def run(target, folder, address):
    settings = ["positives=mirbase21", f"cds={{hsa: '{address}'}}", "lopes={species: [hsa]}"]
    command = [sys.executable, "-m", "snakemake", target, "-c1", "-q", "-s", project_file("Snakefile")]
    with Path(folder, "output").open("w") as output:
        job = subprocess.Popen([*command, "--config", *settings], cwd=folder, stdout=output, stderr=output)
        _, status, usage = os.wait4(job.pid, 0)
    assert status == 0, Path(output.name).read_text()
    print(
        f"{target}: {usage.ru_utime + usage.ru_stime:.0f} processor s, peak {usage.ru_maxrss / 1024:.0f} MB"
    )


with tempfile.TemporaryDirectory() as folder, serve() as server:
    write_cds(path := Path(folder, "cds.fa.gz"))
    address = server.offer("/cds.fa.gz", path.read_bytes())
    print(f"the file has {path.stat().st_size / 1e6:.0f} MB")
    for target in "results/full/sources.tsv", "results/full/lopes/data/hsa/hairpins.tsv":
        run(target, folder, address)
    print(read_table(Path(folder, "results/full/lopes/data/hsa/negative_counts.tsv")).iloc[0, :10])
