"""The precursors among the features of a GFF3 file, which each database and program marks in its own way."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple
from urllib.parse import unquote

from crossmir.errors import DataError
from crossmir.sequences.region_cells import (
    Line,
    make_region,
    parse_lines,
    position,
    split_cells,
    start_from_one,
)
from crossmir.sequences.regions import Candidate, Region, spliced

# As MirGeneDB, miRBase, ShortStack, miR-PREFeR and RefSeq have it, in this order.
_PRECURSOR = re.compile(
    r"pre.?mirna|mirna.primary.transcript|mirna.hairpin|mirna.precursor|primary.transcript"
)
# A precursor in Ensembl, GENCODE, TAIR10 and MirMachine, but a mature elsewhere; the length tells.
_MIRNA = re.compile(r"(pre.|mature.)?mi(cro)?rna(.gene|.star)?")
_LONGEST_MATURE = 35
_SOMETHING_ELSE = re.compile(
    r"chromosome|scaffold|(super)?contig|.*gene|cds|exon|intron|.*utr|(m|t|r|sn|sno|pi|lnc.?)rna|.*(si|_s)rna.*"
)
_BIOTYPES = ("biotype", "transcript_type", "transcript_biotype", "gene_biotype", "gene_type")
_NAMES = ("name", "gene_name", "id", "gene_id")
_BREAKS = str.maketrans("\t\r\n", "   ")  # they can be percent-encoded here, but would break a table's rows


class _Feature(NamedTuple):
    region: Region
    type: str
    key: str
    parents: tuple[str, ...]
    biotype: str

    @property
    def typed_as_precursor(self) -> bool:
        return bool(_PRECURSOR.fullmatch(self.type.lower()) and _MIRNA.fullmatch(self.biotype or "mirna"))

    @property
    def is_mirna(self) -> bool:
        return self.type != "exon" and bool(_MIRNA.fullmatch(self.biotype or self.type.lower()))


def looks_like_gff3(line: str) -> bool:
    """Tell GFF3 from BED by a line of data."""
    cells = split_cells(line)
    return len(cells) >= 7 and not cells[1].isdigit() and not cells[2][:1].isdigit()


def read_gff3(lines: Iterable[Line]) -> tuple[list[Candidate], list[str]]:
    """Return the precursors, and remarks for the user on what else there is."""
    features = parse_lines(_feature, takewhile(lambda line: not line[1].startswith(">"), lines))
    by_key = {feature.key: feature for feature in features if feature.key}
    outermost = [feature for feature in features if by_key.keys().isdisjoint(feature.parents)] or features
    if precursors := _precursors(features):
        kin = _with_ancestors(precursors, by_key)
        others = [
            feature
            for feature in outermost
            if feature not in kin and not (feature.is_mirna and feature.region.length <= _LONGEST_MATURE)
        ]
        remark = f"took the precursors and left out {_census(others)}; to score those too, give them as BED"
        return _candidates(precursors, features, by_key), [remark] if others else []
    if len({feature.type for feature in outermost}) > 1 or any(map(_is_something_else, outermost)):
        raise DataError(
            f"there are no precursors, only {_census(outermost)}; "
            "give your candidates the type pre_miRNA, or give them as BED"
        )
    remark = f"no feature is marked as a precursor, so took the {_census(outermost)}"
    return _candidates(outermost, features, by_key), [remark]


def _feature(line: str) -> _Feature:
    cells = split_cells(line)
    if len(cells) < 8:
        raise DataError(f"GFF3 has 9 columns, not {len(cells)}; separate them with tabs")
    contig, _, kind, start, end, _, strand, _, *rest = cells
    text = " ".join(rest) if "\t" not in line else "".join(rest[:1])
    if re.match(r'\w+ "|gene_id [^=]', text):
        raise DataError("this looks like GTF; convert it to GFF3 or BED, for example with gffread")
    pairs = (pair.partition("=") for pair in text.split(";"))
    attributes = {tag.strip().lower(): value for tag, _, value in pairs}
    key = unquote(attributes.get("id", ""))
    links = (one for tag in ("parent", "derives_from") for one in attributes.get(tag, "").split(","))
    parents = tuple(parent for parent in map(unquote, links) if parent not in ("", key))
    name = unquote(next(filter(None, map(attributes.get, _NAMES)), "")).translate(_BREAKS)
    biotype = next(filter(None, map(attributes.get, _BIOTYPES)), "").lower()
    if not biotype and not _PRECURSOR.fullmatch(kind.lower()):
        biotype = {"Y": "mirna", "N": "small rna"}.get(attributes.get("mirna", "")[:1], "")  # ShortStack
    region = make_region(
        name, unquote(contig).translate(_BREAKS), start_from_one(start), position(end), strand
    )
    return _Feature(region, kind, key, parents, biotype)


def _precursors(features: list[_Feature]) -> list[_Feature]:
    """Return one feature for each hairpin: the innermost that is a miRNA and longer than a mature."""
    typed = {feature.key for feature in features if feature.typed_as_precursor}
    hairpins = [
        feature
        for feature in features
        if feature.typed_as_precursor
        or (
            feature.is_mirna and feature.region.length > _LONGEST_MATURE and typed.isdisjoint(feature.parents)
        )
    ]
    holders = {parent for feature in hairpins for parent in feature.parents}
    return [feature for feature in hairpins if feature.key not in holders]


def _is_something_else(feature: _Feature) -> bool:
    return feature.is_mirna or bool(feature.biotype or _SOMETHING_ELSE.fullmatch(feature.type.lower()))


def _with_ancestors(features: list[_Feature], by_key: dict[str, _Feature]) -> set[_Feature]:
    found: set[_Feature] = set()
    generation = set(features)
    while generation:
        found |= generation
        generation = {by_key[key] for one in generation for key in one.parents if key in by_key} - found
    return found


def _candidates(
    taken: list[_Feature], features: list[_Feature], by_key: dict[str, _Feature]
) -> list[Candidate]:
    """Join each one's exons, and name it for its gene if it is that gene's only precursor."""
    keys = {feature.key for feature in taken}
    exons = defaultdict(set)
    for feature in features:
        for parent in keys.intersection(feature.parents) if feature.type == "exon" else ():
            exons[parent].add((feature.region.start, feature.region.end))
    children = Counter(parent for feature in taken for parent in feature.parents)
    candidates = []
    for feature in taken:
        region = feature.region
        for gene in (by_key[key] for key in feature.parents if key in by_key and children[key] == 1):
            if (
                gene.is_mirna
                and gene.type.endswith("gene")
                and gene.region.id not in (gene.key, gene.region.location)
            ):
                region = region._replace(id=gene.region.id)
        blocks = sorted(exons[feature.key])
        candidates.append(spliced(region, blocks) if len(blocks) > 1 else region)
    return candidates


def _census(features: list[_Feature]) -> str:
    types = Counter(feature.type for feature in features)
    return ", ".join(f"{count:,} of type {kind}" for kind, count in types.most_common())
