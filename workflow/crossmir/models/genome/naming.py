"""Names for a genome's genes and matures, in miRBase's style."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, islice, product
from string import ascii_lowercase

import numpy as np
import pandas as pd

from crossmir.datasets.reference import Reference, nearest_hairpins, resolve_taxon
from crossmir.datasets.reference.names import PART, parse_name
from crossmir.datasets.taxonomy import lineages
from crossmir.errors import DataError
from crossmir.models.detector.homology import ARMS
from crossmir.models.detector.precursors import KNOWN
from crossmir.sequences.alignment import MATCH_SCORE
from crossmir.sequences.encoding import pack

_CODE = re.compile(r"[a-z][a-z0-9]{2,6}")
_NOVEL = "novel"
_ORTHOLOGUE_IDENTITY = 0.9
_ALLELE_SCORE = 0.85  # of a perfect alignment's
_CORE = slice(4, 16)  # what a mature keeps when its ends shift
_VIRUS_CODE = re.compile(r"^[a-z0-9]+-(?=mir-)")


def naming_code(species: str | None, code: str | None = None) -> str:
    """Return what names start with: ``code``, miRBase's code, or a new one. A clade has none.

    >>> [naming_code(text) for text in ("human", "Drosophila suzukii", "Drosophila mercatorum", "Diptera")]
    ['hsa', 'dsu', 'dmer', '']
    """
    if code is not None:
        if not _CODE.fullmatch(code):
            raise DataError(f"{code!r} is no species code; give 3 to 7 small letters or digits, such as dsu")
        return code
    if species is None:
        return ""
    lineage = resolve_taxon(species)
    if own := [known for known, other in lineages().items() if other == lineage]:
        return species.lower() if species.lower() in own else own[0]
    genus, epithet, *_ = *re.findall("[a-z]+", species.lower()), ""
    if lineage[-1].rank not in ("genus", "species") or epithet in ("", "sp", "spp"):
        return ""
    codes = (genus[0] + epithet[:length] for length in range(2, 7))
    return next((code for code in codes if code not in lineages()), "")


def name_genes(genes: pd.DataFrame, reference: Reference, code: str) -> list[str]:
    """Return a distinct name for each gene. None is that of another gene of this species in the reference.

    A known gene keeps its name, and a close orthologue takes that of the other species. The rest are named
    for their nearest relative or their family, or as novel, and told apart in the genome's order.
    """
    prefix, hairpins = f"{code}-" if code else "", reference.hairpins
    own = hairpins[_is_own(hairpins, code)]
    names = _known_names(genes, own)
    taken = {PART.sub("", name).lower() for name in (*own["id"], *names.values())}

    stems = _stems_of_relatives(genes, hairpins)
    close = genes[(genes["identity"] >= _ORTHOLOGUE_IDENTITY) & stems.ne("") & ~genes.index.isin(list(names))]
    for row, nearest in close.sort_values("identity", ascending=False, kind="stable")["nearest"].items():
        if (name := prefix + nearest.partition("-")[2]).lower() not in taken:
            names[row] = name
            taken.add(name.lower())

    namesakes = stems.where(stems.ne(""), genes["family"])
    in_use = {*own["family"], *(parse_name(name).stem for name in own["id"]), *namesakes[list(names)]}
    for namesake, rows in genes.drop(index=list(names)).groupby(namesakes).groups.items():
        stem = prefix + (_VIRUS_CODE.sub("", str(namesake)).removeprefix(prefix) or _NOVEL)
        alone = namesake and len(rows) == 1 and namesake not in in_use and stem.lower() not in taken
        later = islice(_paralogue_names(stem), stem.lower() in taken, None)  # the bare name is the first
        free = (name for name in later if name.lower() not in taken)
        for row in rows:
            names[row] = stem if alone else next(free)
            taken.add(names[row].lower())
    return [names[row] for row in genes.index]


def _stems_of_relatives(genes: pd.DataFrame, hairpins: pd.DataFrame) -> pd.Series:
    """Return the stem of each gene's nearest hairpin, if that is of its family and in miRBase's style.

    A family joins genes of several numbers: mir-13 is of mir-2, and MIR157 of MIR156.
    """
    family_of = dict(zip(hairpins["id"].tolist(), hairpins["family"].tolist(), strict=True))
    stems = [
        parsed.stem if family_of.get(nearest) == family and not parsed.mirgenedb else ""
        for nearest, family in zip(genes["nearest"], genes["family"], strict=True)
        for parsed in [parse_name(nearest)]
    ]
    return pd.Series(stems, genes.index, dtype="str")


def _is_own(table: pd.DataFrame, code: str) -> pd.Series:
    """Tell the records of this species, among which count those of the user's that name none."""
    return table["id"].str.lower().str.startswith(f"{code}-") | table["species"].eq("")


def _known_names(genes: pd.DataFrame, own: pd.DataFrame) -> dict:
    """Return, by row, the names of the species' known genes. The likest of several copies has the name."""
    known = genes[genes["evidence"].str.startswith(KNOWN) & genes["nearest"].isin(own["id"])]
    known = known.sort_values("identity", ascending=False, kind="stable")
    names = known["nearest"].drop_duplicates().to_dict()
    copies: Counter[str] = Counter()
    for row, gene in known.drop(index=list(names)).iterrows():
        # The reference may have a name for each of several identical hairpins.
        sequence = own.loc[own["id"] == gene["nearest"], "sequence"].iloc[0]
        alike = own["sequence"].eq(sequence) | own["sequence"].str.contains(gene["sequence"], regex=False)
        unused = own.loc[alike & ~own["id"].isin(list(names.values())), "id"]
        unused = unused[unused.str[:3] == gene["nearest"][:3]]  # not the same gene in another database
        copies[gene["nearest"]] += unused.empty
        copy = f"{PART.sub('', gene['nearest'])}-copy{copies[gene['nearest']] + 1}"
        names[row] = copy if unused.empty else unused.iloc[0]
    names |= _alleles(genes.drop(index=list(names)), own[~own["id"].isin(list(names.values()))])
    plain = {row: PART.sub("", name) for row, name in names.items()}
    return plain if len(set(plain.values())) == len(plain) else names


def _alleles(genes: pd.DataFrame, unfound: pd.DataFrame) -> dict:
    """Return the names of genes that differ from the species' entry in a base or two, as strains do."""
    if genes.empty or unfound.empty:
        return {}
    nearest = nearest_hairpins(
        pack(genes["sequence"].tolist()), Reference(unfound.reset_index(), pd.DataFrame())
    )
    entries = unfound.iloc[nearest["hairpin"]].assign(score=nearest["score"].to_numpy()).set_axis(genes.index)
    lengths = np.minimum(genes["sequence"].str.len(), entries["sequence"].str.len())
    same = (entries["score"] >= _ALLELE_SCORE * MATCH_SCORE * lengths) & (
        entries["family"] == genes["family"]
    )
    return (
        entries[same].sort_values("score", ascending=False, kind="stable")["id"].drop_duplicates().to_dict()
    )


def _paralogue_names(stem: str) -> Iterator[str]:
    """Yield names with letters for a plant's family, and with numbers for all others."""
    if not re.search(r"MIR\d+$", stem):
        return (f"{stem}-{number}" for number in count(1))
    return (stem + "".join(letters) for size in count(1) for letters in product(ascii_lowercase, repeat=size))


def mature_name(gene: str, arm: str) -> str:
    """Return the name of a gene's mature.

    >>> mature_name("tca-mir-8", "3p"), mature_name("MIR156a", "5p"), mature_name("dme-novel-1", "5p")
    ('tca-miR-8-3p', 'miR156a-5p', 'dme-novel-1-5p')
    """
    return re.sub(r"\b(mir(?=-)|MIR(?=\d))", "miR", gene) + f"-{arm}"


def name_matures(genes: pd.DataFrame, reference: Reference, code: str) -> pd.DataFrame:
    """Return ``name_5p`` and ``name_3p`` for genes with an ``id``. A name always means one sequence.

    The species' known matures keep their names, which paralogues may share as they do in miRBase.
    """
    known = reference.matures[_is_own(reference.matures, code)].query("hairpin >= 0 and not borrowed")
    held = defaultdict(list)
    owners = reference.hairpins["id"].iloc[known["hairpin"]]
    for owner, name, sequence in zip(owners, known["id"], known["sequence"], strict=True):
        held[PART.sub("", owner)].append((name, sequence[_CORE]))
    matures = pd.DataFrame(
        [
            (row, arm, sequence, mature_name(gene, arm), next(kept, None))
            for arm in ARMS
            for row, gene, sequence in genes[["id", f"mature_{arm}"]].itertuples()
            for kept in [(name for name, core in held[gene] if core in sequence)]
            if sequence
        ],
        columns=["gene", "arm", "sequence", "derived", "kept"],
    )
    names = matures["kept"].fillna(matures["derived"])
    while (
        clash := (matures["sequence"].groupby(names).transform("nunique") > 1) & (names != matures["derived"])
    ).any():
        names = names.mask(clash, matures["derived"])
    by_arm = matures.assign(name=names).pivot(index="gene", columns="arm", values="name")
    return by_arm.reindex(index=genes.index, columns=ARMS).astype("str").fillna("").add_prefix("name_")
