"""The public inputs of the shipped detector and its benchmarks."""

from crossmir.datasets.sources import Source

_DEEPMIRGENE = "eleventh83/deepMiRGene/9fab512db2fb92f7600a873f3064c2a98a10d1e2/reproduce/dataset"


def _on_github(name: str, path: str, records: int) -> Source:
    return Source(name, f"https://raw.githubusercontent.com/{path}", records)


def _derived(name: str, page: str, records: int | None = None) -> Source:
    """Return a file that was cut or joined from those at an address, and so has to come from a mirror."""
    return Source(name, page, records)


_MIRNATURE = "https://github.com/Bierinformatik/miRNAture"

MIRGENEDB = [
    _on_github(
        "loci/mirgenedb_pre.fa.gz",
        "jontejj/mirdeepsquared/e189d1d325608fa9c708ab9899b823d5b4c62720/resources/ALL-precursors_in_mirgene_db.fas",
        14_901,
    ),
    _on_github(
        "loci/mirgenedb_mature.fa.gz",
        "camoragaq/BrumiR/44ee759c65bb516e2db093e1b6320311d81fb9b1/brumir-rf/mirgeneDB.fasta",
        15_743,
    ),
    _on_github(
        "loci/mirgenedb_star.fa.gz",
        "eirikhoye/correlomics/4db800ec9e20a7ac224b729abe3764065b58e7bc/star.fas",
        14_025,
    ),
]

MIFAM = Source(
    "mirbase/21/miFam.dat.gz",
    "https://raw.githubusercontent.com/maurete/pfc/45f3e79c8b989ef02547e80e79af7ad9479e6406/data/src/mirbase/21/miFam.dat.gz",
)

WINDOWS = [
    _derived("loci/mirbase22_animal_flanked.fa.gz", _MIRNATURE, 26_693),
    _derived("loci/mirbase22_ath_flanked.fa.gz", "https://github.com/bioinfoUQAM/mirLibSpark", 324),
    _derived("loci/mirbase22_brassica_flanked.fa.gz", "https://github.com/jeremy-storring/jbrowse_test", 107),
]
"""Hairpins of miRBase 22 in their genomic flanks. A header's ``hairpin=START-END`` is as in BED."""

GENOMES = {
    "human": _derived(
        "genomes/hsa_GRCh37_chr20.fa.gz", "https://www.ncbi.nlm.nih.gov/nuccore/NC_000020.10", 1
    ),
    "fly": _derived(
        "genomes/dme_dm3_chr2R.fa.gz", "https://hgdownload.soe.ucsc.edu/goldenPath/dm3/chromosomes", 1
    ),
    "worm": _derived("genomes/cel_genome.fa.gz", "https://github.com/lukemn/cemee_jbrowse", 7),
    "arabidopsis": _derived(
        "genomes/ath_TAIR10_chr1.fa.gz", "https://www.ncbi.nlm.nih.gov/nuccore/NC_003070.9", 1
    ),
    "arabidopsis_pieces": _on_github(
        "genomes/ath_1pct.fa.gz",
        "KorfLab/datacore/9f0501d5c4f19c0f359d0e457a3299da963b8e3e/genome_athaliana/1pct.fa",
        7,
    ),
    "beetle": _on_github(
        "genomes/tca_LGX_2.5Mb.fa.gz",
        "miRNA-CLIP-pipe-Team/pipeline_testset/5e611dd450cb15b3b98e55dfe0aa3d28d92d0eef/"
        "NC_007416.3_reduced_TCA_genome.fa",
        1,
    ),
}

CDS_SPECIES = ("gma", "mes", "vvi", "osa", "zma")
"""Plants only: their coding sequence stands in for the plant genomes that are not at hand."""

OTHER_RNAS = _derived(
    "negatives/rfam_seed_eukaryotic_non_mirna.fa.gz", "https://ftp.ebi.ac.uk/pub/databases/Rfam/15.0", 19_134
)
"""Seeds of Rfam 15's eukaryotic families other than miRNAs, with the family after each id."""

TRANSPOSONS = [
    _derived(
        "negatives/te_dfam_consensus_2018.fa.gz", "https://github.com/Dfam-consortium/RepeatMasker", 138
    ),
    _derived("negatives/te_osa_TIR_MITE.fa.gz", "https://github.com/oushujun/EDTA", 466),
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
