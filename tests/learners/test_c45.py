import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from crossmir.learners.base import stratified_folds
from crossmir.learners.c45 import C45Classifier, ValidatedC45
from oracles import program

SHAPES = [(3, 2), (12, 3), (40, 1), (97, 5), (120, 7), (120, 28), (300, 4), (700, 6)]
KINDS = ["continuous", "few values", "copied columns", "nearly equal"]
CASES = [(*shape, kind, seed) for shape in SHAPES for kind in KINDS for seed in range(4)]
CASES += [(120, 1300, "continuous", 0), (120, 1300, "few values", 0)]


def dataset(rows, columns, kind, seed):
    rng = np.random.default_rng([rows, columns, seed])
    X = rng.normal(size=(rows, columns))
    score = X[:, :4].sum(axis=1) + X[:, 0] * X[:, -1] + rng.normal(size=rows)
    y = score > np.quantile(score, 0.5 + seed / 10)
    if kind == "few values":
        X = X.round()
    elif kind == "copied columns":
        X = np.hstack([-X, X, X]).round(1)
    elif kind == "nearly equal":
        X = X.round() + rng.integers(8, size=X.shape) * 7e-6
    return X.round(6), y


def write_arff(path, X, y):
    attributes = "".join(f"@attribute x{column} numeric\n" for column in range(X.shape[1]))
    header = f"@relation data\n{attributes}@attribute class {{0,1}}\n@data"
    np.savetxt(path, np.column_stack((X, y)), [*["%.6f"] * X.shape[1], "%d"], ",", header=header, comments="")


def parse_weka(prefix):
    """Splits as (attribute, threshold) and leaves as (class, cases, errors), in preorder."""
    pattern = r"x(\d+): <= ([^,]+),|\[(\d) \(([\d.]+)(?:/([\d.]+))?\)"
    return [
        (int(attribute), float(threshold)) if attribute else (int(label), float(cases), float(errors or 0))
        for attribute, threshold, label, cases, errors in re.findall(pattern, prefix)
    ]


def preorder(node):
    if node.children:
        return [(node.attribute, node.threshold), *(n for child in node.children for n in preorder(child))]
    negatives = node.cases - node.positives
    return [(int(node.positives > negatives), node.cases, min(node.positives, negatives))]


@pytest.fixture(scope="module")
def weka_trees(tmp_path_factory):
    """For each case, J48's tree with and without subtree raising, all from one Java process."""
    jar = Path(program("weka")).resolve().parents[1] / "share/java/weka.jar"
    folder = tmp_path_factory.mktemp("arff")
    paths = [folder / f"{number}.arff" for number in range(len(CASES))]
    for path, case in zip(paths, CASES, strict=True):
        write_arff(path, *dataset(*case))
    command = [
        program("java"),
        "-XX:TieredStopAtLevel=1",
        "-cp",
        jar,
        Path(__file__).with_name("J48Trees.java"),
    ]
    lines = subprocess.run([*command, *paths], check=True, capture_output=True, text=True).stdout.splitlines()
    trees = list(map(parse_weka, lines))
    return dict(zip(CASES, zip(trees[::2], trees[1::2], strict=True), strict=True))


@pytest.mark.parametrize("case", CASES, ids=str)
def test_tree_is_wekas(case, weka_trees):
    assert preorder(C45Classifier().fit(*dataset(*case)).tree_) == weka_trees[case][0]


def test_the_cases_exercise_subtree_raising(weka_trees):
    assert sum(raised != unraised for raised, unraised in weka_trees.values()) >= 10


def test_probabilities_are_leaf_shares_and_the_threshold_goes_left():
    X = np.repeat([0.0, 4.0], 10)[:, None]
    y = [0] * 9 + [1] * 11
    probabilities = C45Classifier().fit(X, y).predict_proba([[0], [0.001]])
    assert probabilities[:, 1].tolist() == [0.1, 1]


def test_validation_accuracy_is_that_of_trees_fitted_without_each_fold():
    X, y = dataset(120, 7, "continuous", 0)
    folds = PredefinedSplit(stratified_folds(y, 3))
    model = ValidatedC45(3).fit(X, y)
    assert model.validation_accuracy_ == np.mean(cross_val_predict(C45Classifier(), X, y, cv=folds) == y)
    assert preorder(model.tree_) == preorder(C45Classifier().fit(X, y).tree_)
