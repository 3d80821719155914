import sys
from importlib.metadata import packages_distributions, version

import pytest

from crossmir.paths import project_file
from crossmir.studies.fingerprints import PLUMBING, _read_code, code_fingerprint, package_versions

CODE = '''"""About the module."""
LIMIT = 3
class Scaler:
    def scale(self, number):
        """About the method."""
        return number * LIMIT, "# unit"
'''


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("About the", "On the", True),
        ('"""About the method."""', "# a comment", True),
        ("LIMIT = 3", 'LIMIT = (\n    3\n)\n"""About the constant."""', True),
        ("LIMIT = 3", "LIMIT = 3.0", False),
        ("# unit", "# other", False),
        ("number * LIMIT", "LIMIT * number", False),
    ],
)
def test_only_what_code_does_counts(tmp_path, old, new, same):
    before, after = tmp_path / "before.py", tmp_path / "after.py"
    before.write_text(CODE)
    after.write_text(CODE.replace(old, new))
    assert (code_fingerprint([before]) == code_fingerprint([after])) == same


def test_versions_are_those_of_the_packages_that_compute():
    found = package_versions([project_file("workflow", "scripts", "lopes", "extract_features.py")])
    assert {f"{name} {version(name)}" for name in ("numpy", "numba", "pydustmasker", "viennarna")} <= {*found}
    assert not any(line.startswith(("matplotlib", "xopen")) for line in found)


def test_no_imported_package_is_missed_for_its_name(tmp_path):
    """An import whose distribution has another name, as with sklearn, would pass for an absent extra."""
    imported = {name for file in project_file("workflow").rglob("*.py") for name in _read_code(file).imports}
    for name in (imported - PLUMBING - sys.stdlib_module_names) & packages_distributions().keys():
        (tmp_path / f"{name}.py").write_text(f"import {name}")
        assert package_versions([tmp_path / f"{name}.py"]), name
