"""The public inputs of the shipped detector and its benchmarks, pinned to commits."""

from crossmir.datasets.sources import Source

_DEEPMIRGENE = "eleventh83/deepMiRGene/9fab512db2fb92f7600a873f3064c2a98a10d1e2/reproduce/dataset"
_MIRGENEDB = "zhengxueming/dnnPreMiR/474d536b44a0e4566725980ca4eb2cfd083e9ad2/testData/MirGeneDB"


def _on_github(name: str, path: str, records: int) -> Source:
    return Source(name, f"https://raw.githubusercontent.com/{path}", records)


GENOMES = {
    "ath": _on_github(
        "genomes/ath_1pct.fa.gz",
        "KorfLab/datacore/9f0501d5c4f19c0f359d0e457a3299da963b8e3e/genome_athaliana/1pct.fa",
        7,
    ),
    "tca": _on_github(
        "genomes/tca_LGX_2.5Mb.fa.gz",
        "miRNA-CLIP-pipe-Team/pipeline_testset/5e611dd450cb15b3b98e55dfe0aa3d28d92d0eef/"
        "NC_007416.3_reduced_TCA_genome.fa",
        1,
    ),
    "ebv": _on_github(
        "genomes/ebv_B95-8_Raji.fa.gz",
        "flemingtonlab/public/31288aeb905b61bffbf3c8af64413bc43e6d5dbc/annotation/chrEBV_B95_8_Raji.fa",
        1,
    ),
}
GENOME_KINGDOMS = {"ath": "plant", "tca": "animal", "ebv": "animal"}

CDS_SPECIES = (
    *("hsa", "mmu", "mdo", "gga", "aca", "xtr", "dre", "dme", "bmo", "tca", "ame", "cel"),
    *("ath", "gma", "mes", "vvi", "osa", "sbi", "zma", "bdi"),
)

OTHER_RNAS = Source(
    "benchmarks/rfam7_ncrna/rfam7_non_mirna.fa.gz",
    "https://github.com/maurete/pfc/tree/45f3e79c8b989ef02547e80e79af7ad9479e6406/data/src/mipred/Rfam7.0/rnafold",
    12_387,
)
"""Rfam 7 without its miRNAs, each header ending in the family.

The address is a folder with a file for each family, so the joined file has to come from a mirror.
"""

MIRGENEDB_SNAPSHOT = [
    _on_github(f"benchmarks/mirgenedb/{code}-pre.fa.gz", f"{_MIRGENEDB}/{code}-pre.fas", records)
    for code, records in {"hsa": 588, "mml": 499, "mmu": 449, "rno": 414}.items()
]

DEEPMIRGENE = {
    **{
        f"{name}_{label}": _on_github(
            f"benchmarks/deepmirgene/splits/{name}_{label}_all.fa.gz",
            f"{_DEEPMIRGENE}/cv/{name}/{name}_{label}_all.fa",
            records,
        )
        for name, label, records in (
            ("whole", "pos", 1510),
            ("whole", "neg", 7440),
            ("human", "pos", 777),
            ("human", "neg", 6680),
        )
    },
    **{
        name: _on_github(
            f"benchmarks/deepmirgene/{name}.fa.gz", f"{_DEEPMIRGENE}/sequences/{name}.fa", records
        )
        for name, records in {"new_pos": 690, "new_neg": 8246}.items()
    },
}
