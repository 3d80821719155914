"""The small-RNA libraries, known loci and peers' calls on which ``annotate`` is fitted and tested."""

from pathlib import Path

from crossmir.datasets.sources import Source
from crossmir.studies.detector.sources import GENOMES

_WORKBENCH = "https://github.com/sRNAworkbenchuea/UEA_sRNA_Workbench"
_ARTBIO = "https://github.com/ARTbio/tools-artbio"
_TISSUES = "https://github.com/eirikhoye/mirna_pipeline"


def _collapsed(page: str, code: str, names: str) -> list[Source]:
    """Return libraries that were converted from those at an address, and so have to come from a mirror."""
    return [Source(f"reads/{code}_{name}.collapsed.fa.gz", page) for name in names.split()]


LIBRARIES = {
    "human": _collapsed(_TISSUES, "hsa", "mLi_1 mLi_2 mLu_3 nCR_2 nLu_1 nLu_2 nLu_3"),
    "fly": _collapsed(_ARTBIO, "dme", "mirparser sample1 sample2 sample3"),
    "arabidopsis": _collapsed(_WORKBENCH, "ath", "GSM118373 GSM118374 GSM154336 GSM366870"),
    "worm": [Source("reads/cel_tinyrna_15libs.fq.gz", "https://github.com/MontgomeryLab/tinyRNA")],
}
SHALLOW_HUMAN_LIBRARY = Source("reads/hsa_dnapi_good.fq.gz", "https://packages.debian.org/bookworm/dnapi")


def _loci(genome: str, database: str, page: str) -> Source:
    return Source(GENOMES[genome].name.replace(".fa.gz", f".{database}.bed"), page)


MIRBASE_LOCI = {genome: _loci(genome, "mirbase22", "https://www.mirbase.org") for genome in LIBRARIES}
"""The exact matches of a species' hairpins in its genome, like ``MIRGENEDB_LOCI``."""
MIRGENEDB_LOCI = {
    genome: _loci(genome, "mirgenedb", "https://mirgenedb.org") for genome in ("human", "fly", "worm")
}

_PEERS = {
    "miRDeep2": ("https://github.com/rajewsky-lab/mirdeep2", ("fly", "human")),
    "MirMachine": ("https://github.com/sinanugur/MirMachine", ("fly",)),
    "ShortStack": ("https://github.com/MikeAxtell/ShortStack", ("fly", "human", "arabidopsis")),
}
PEER_CALLS = {
    (genome, tool): Source(f"peers/{tool.lower()}.{Path(GENOMES[genome].name).name.split('.')[0]}.bed", page)
    for tool, (page, genomes) in _PEERS.items()
    for genome in genomes
}
"""What other programs called on these genomes, with these libraries."""
