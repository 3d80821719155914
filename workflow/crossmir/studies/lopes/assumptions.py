"""Whether the residuals of the study's analyses of variance meet the assumptions of its tests."""

import pandas as pd

from crossmir.stats.diagnostics import residual_diagnostics
from crossmir.studies.lopes.accuracy_models import cross_species_anovas, own_species_anova
from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS, PAPER_CLASSIFIERS


def check_assumptions(counts: pd.DataFrame, species: pd.DataFrame) -> pd.DataFrame:
    """Return the residual diagnostics of every analysis, one a row."""
    codes = species["species"].tolist()
    anovas = {
        ("own species", f"{len(names)} classifiers"): own_species_anova(counts, codes, names)
        for names in (PAPER_CLASSIFIERS, ALL_CLASSIFIERS)
    }
    for name, anova in cross_species_anovas(counts, codes, ALL_CLASSIFIERS).items():
        anovas["cross-species", name] = anova
    return pd.DataFrame(
        {"analysis": analysis, "of": subject, **residual_diagnostics(anova)}
        for (analysis, subject), anova in anovas.items()
    )
