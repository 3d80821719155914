"""A table of claims as the summary shows it: a line for each claim, with the recorded run's verdict."""

from typing import NamedTuple

import pandas as pd

from crossmir.studies.claims import UNCLEAR, Judgement

_MOST_COLUMNS = 2


class Verdict(NamedTuple):
    """This run's verdict, and the recorded run's if it judged the same claim."""

    ours: str
    recorded: str | None


class Verdicts(NamedTuple):
    """Verdicts by claim and then by scope, such as a protocol."""

    scopes: list[str]
    claims: dict[str, dict[str, Verdict]]

    @property
    def flat(self) -> list[Verdict]:
        """All verdicts."""
        return [verdict for by_scope in self.claims.values() for verdict in by_scope.values()]

    @property
    def unclear(self) -> list[Verdict]:
        """Those that this run leaves open."""
        return [verdict for verdict in self.flat if verdict.ours == UNCLEAR]

    @property
    def decided_on_record(self) -> list[Verdict]:
        """Those that this run leaves open and the recorded run does not."""
        return [verdict for verdict in self.unclear if verdict.recorded not in (None, UNCLEAR)]

    @property
    def differ(self) -> bool:
        """Whether the recorded run judged any claim otherwise."""
        return any(verdict.recorded not in (None, verdict.ours) for verdict in self.flat)


def has_verdicts(table: pd.DataFrame) -> bool:
    """Tell a table of claims from any other."""
    return {"claim", "verdict"} <= set(table)


def gather_verdicts(table: pd.DataFrame, recorded: pd.DataFrame | None) -> Verdicts:
    """Set a claim's scopes side by side, or give each its own line if they are many."""
    ours, theirs = _by_claim(table), {} if recorded is None else _by_claim(recorded)
    scopes = list(dict.fromkeys(scope for _, scope in ours))
    many = len(scopes) > _MOST_COLUMNS
    claims: dict[str, dict[str, Verdict]] = {}
    for (claim, scope), verdict in ours.items():
        line, column = (f"{scope}: {claim}" if scope else claim, "") if many else (claim, scope)
        claims.setdefault(line, {})[column] = Verdict(verdict, theirs.get((claim, scope)))
    return Verdicts([""] if many else scopes, claims)


def _by_claim(table: pd.DataFrame) -> dict[tuple[str, str], str]:
    """Return each verdict by its claim and its scope, which is the text in any further columns."""
    further = table.drop(columns=list(Judgement._fields), errors="ignore").select_dtypes(exclude="number")
    verdicts = {}
    for row in table.to_dict("records"):
        scope = ", ".join(str(row[name]) for name in further if pd.notna(row[name]))
        tested_twice = (row["claim"], scope) in verdicts
        verdicts[f"{row['claim']}: {row['test']}" if tested_twice else row["claim"], scope] = row["verdict"]
    return verdicts
