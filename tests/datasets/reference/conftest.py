import pytest

from crossmir.datasets.reference import load_reference


@pytest.fixture(scope="session")
def bundled():
    return load_reference()


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def load(tmp_path, own_cache):
    """Load a reference of nothing but files, each given as a dict of headers and sequences."""

    def load_files(*files, **options):
        paths = [tmp_path / f"{number}.fa" for number in range(len(files))]
        for path, records in zip(paths, files, strict=True):
            path.write_text("".join(f">{header}\n{sequence}\n" for header, sequence in records.items()))
        return load_reference(["none", *paths], **options)

    return load_files
