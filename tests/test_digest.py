from crossmir.digest import imported_files
from crossmir.paths import PACKAGE, project_file


def test_every_form_of_import_is_followed(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "def f():\n    from crossmir import (seeds, # api\n errors as e\n)\nfrom crossmir.digest import x"
    )
    found = {file.relative_to(PACKAGE).as_posix() for file in imported_files(script) - {script}}
    assert found == {"seeds.py", "errors.py", "digest.py", "paths.py"}


def test_only_a_public_name_brings_in_the_whole_library(tmp_path):
    (tmp_path / "script.py").write_text("from crossmir import predict")
    assert PACKAGE / "api.py" in imported_files(tmp_path / "script.py")
    scripts = project_file("workflow", "scripts").rglob("*.py")
    assert [file for file in scripts if PACKAGE / "__init__.py" in imported_files(file)] == []


def test_no_library_import_escapes_the_digest():
    # The package's own file hands on a subpackage that holds no code of results.
    sources = set(project_file("workflow").rglob("*.py")) - {
        project_file("workflow", "crossmir", "__init__.py")
    }
    assert [file for file in sources if "import crossmir" in file.read_text(encoding="utf-8")] == []
