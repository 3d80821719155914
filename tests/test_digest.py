from crossmir.digest import imported_files
from crossmir.paths import PACKAGE, project_file

LAYERS = [
    "sequences",
    "folding",
    "datasets",
    "features",
    "learners",
    "stats",
    "pages",
    "models",
    "cli",
    "studies",
]


def test_every_form_of_import_is_followed(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "def f():\n    from crossmir.sequences import (\n  encoding,\n)\nfrom crossmir.digest import x"
    )
    found = {file.relative_to(PACKAGE).as_posix() for file in imported_files(script) - {script}}
    assert found == {"sequences/__init__.py", "sequences/encoding.py", "digest.py", "paths.py"}


def test_no_library_import_escapes_the_digest():
    sources = project_file("workflow").rglob("*.py")
    assert [file for file in sources if "import crossmir" in file.read_text(encoding="utf-8")] == []


def test_a_package_imports_only_from_those_before_it():
    for rank, layer in enumerate(LAYERS):
        for file in (PACKAGE / layer).rglob("*.py"):
            reached = {other.relative_to(PACKAGE).parts[0] for other in imported_files(file)}
            assert reached.isdisjoint(LAYERS[rank + 1 :]), file
