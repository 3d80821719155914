import pickle
import subprocess
import sys

import pytest
import yaml

import crossmir
from crossmir import api, defaults
from crossmir.paths import project_file


def run(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.strip()


def test_every_public_name_is_there_and_listed():
    for name in crossmir.__all__:
        assert callable(getattr(crossmir, name))
        assert name in dir(crossmir)
    assert crossmir.predict is api.predict
    assert not hasattr(crossmir, "predcit")


@pytest.mark.parametrize("order", [1, -1])
def test_features_is_a_function_and_a_package_in_either_order(order):
    imports = ["from crossmir import features", "import crossmir.features.sets"][::order]
    called, imported = 'features(["GGGGAAAACCCC"], "FS3")', 'crossmir.features.sets.FEATURE_SETS["FS3"]'
    assert run("; ".join([*imports, f"print(list({called})[1:-1] == list({imported}))"])) == "True"


def test_features_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(crossmir.features)) is crossmir.features


def test_the_light_modules_load_nothing_heavy():
    code = "from crossmir import DataError; import sys, crossmir.cli.main, crossmir.datasets.catalogue"
    assert run(f"{code}; print({{'numba', 'numpy', 'pandas'}} & set(sys.modules))") == "set()"


def test_the_workflow_has_the_defaults_of_the_commands():
    config = yaml.safe_load(project_file("config", "config.yaml").read_text())
    assert (config["seed"], config["lopes"]["shuffles"]) == (defaults.SEED, defaults.SHUFFLES)
    assert config["annotate"]["min_probability"] == defaults.GENE_PROBABILITY
    assert [config["scan"][key] for key in ("prior", "min_probability")] == [
        defaults.GENOME_PRIOR,
        defaults.MIN_PROBABILITY,
    ]
