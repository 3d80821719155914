"""The learners beside scikit-learn, on seeded data of the sizes that the studies fit."""

import math
from functools import partial

from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import minmax_scale
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits
from timing import cpu_seconds, report

from crossmir.learners.c45 import C45Classifier
from crossmir.learners.forest import FEATURE_FACTORS, TREE_COUNTS, RandomForest, TunedForest
from crossmir.learners.svm import COSTS, GAMMAS, TunedSVM


def dataset(rows, columns):
    informative = min(max(columns // 3, 3), 30)
    return make_classification(rows, columns, n_informative=informative, flip_y=0.05, random_state=1)


def compare(task, ours, peer, theirs):
    ours()
    report(task, cpu_seconds(ours, repeats=3), peer, cpu_seconds(theirs))


def grow_grid(X, y):
    """As many trees as TunedForest grows: the largest forest for each distinct number of features."""
    for tried in {round(factor * math.sqrt(X.shape[1])) for factor in FEATURE_FACTORS}:
        RandomForestClassifier(max(TREE_COUNTS), max_features=tried, random_state=0).fit(X, y)


def tuned_learners(columns):
    X, y = dataset(120, columns)
    size = f"120 x {columns}"
    compare(
        f"forest grid, {size}", partial(TunedForest(0).fit, X, y), "scikit-learn", partial(grow_grid, X, y)
    )
    search = partial(GridSearchCV(SVC(), {"C": COSTS, "gamma": GAMMAS}).fit, minmax_scale(X, (-1, 1)), y)
    compare(f"SVM grid, {size}", partial(TunedSVM(0).fit, X, y), "GridSearchCV", search)
    cart = partial(DecisionTreeClassifier(criterion="entropy", random_state=0).fit, X, y)
    compare(f"C4.5, {size}", partial(C45Classifier().fit, X, y), "scikit-learn's unpruned CART", cart)


def forest(rows, columns, queries=2700):
    X, y = dataset(rows + queries, columns)
    ours, theirs = RandomForest(random_state=0), RandomForestClassifier(random_state=0)
    for task, method, data in [
        (f"100 trees, {rows} x {columns}", "fit", (X[:rows], y[:rows])),
        (f"their calls on {queries} rows", "predict", (X[rows:],)),
    ]:
        mine, peers = (partial(getattr(model, method), *data) for model in (ours, theirs))
        compare(task, mine, "scikit-learn", peers)


if __name__ == "__main__":
    with threadpool_limits(1):
        for columns in (7, 28, 1300):
            tuned_learners(columns)
        for rows in (120, 600, 2000, 6000):
            forest(rows, 100)
