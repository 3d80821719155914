"""The 44 classifiers of the paper's Table 2, by name."""

USE_METHODS = "Add a method of your own with the setting lopes.methods; see docs/extending.md."

LEARNERS = ("SVM", "RF", "J48")

PAPER_SETS = ("FS1", "FS2", "FS3", "FS4", "FS5", "FS6", "FS7", "SELECT")
ALL_SETS = (*PAPER_SETS, "Hyb37", "HybS7", "Hyb17", "Ss1")
VOTING_SETS = ("FS3", "FS4", "FS5", "SELECT", "Hyb37", "HybS7", "Hyb17", "Ss1")
"""The sets that need no shuffles; only these vote in ensembles."""


def classifier_names(feature_sets: tuple[str, ...], learners: tuple[str, ...] = LEARNERS) -> tuple[str, ...]:
    """Return a name such as ``FS1-SVM`` for each learner on each feature set."""
    return tuple(f"{feature_set}-{learner}" for learner in learners for feature_set in feature_sets)


def split_name(classifier: str) -> tuple[str, str]:
    """Return the feature set, or the kind of vote, and the learner, which is empty for ``Emv24``."""
    feature_set, _, learner = classifier.partition("-")
    return feature_set, learner


PAPER_CLASSIFIERS = classifier_names(PAPER_SETS)
SINGLE_CLASSIFIERS = classifier_names(ALL_SETS)

MAJORITY, WEIGHTED = "Emv", "Ewv"
ENSEMBLE_MEMBERS = {
    **{
        f"{vote}8-{learner}": classifier_names(VOTING_SETS, (learner,))
        for vote in (MAJORITY, WEIGHTED)
        for learner in LEARNERS
    },
    **{f"{vote}24": classifier_names(VOTING_SETS) for vote in (MAJORITY, WEIGHTED)},
}
ENSEMBLES = tuple(ENSEMBLE_MEMBERS)

ALL_CLASSIFIERS = (*SINGLE_CLASSIFIERS, *ENSEMBLES)

# Names such as Ewv24, the captions, the claims and the analysis of errors all rest on these numbers.
if (len(LEARNERS), len(PAPER_CLASSIFIERS), len(VOTING_SETS), len(ALL_CLASSIFIERS)) != (3, 24, 8, 44):
    raise RuntimeError(f"The paper's learners, feature sets and votes are fixed. {USE_METHODS}")
