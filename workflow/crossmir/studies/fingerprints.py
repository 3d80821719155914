"""What a result depends on besides its settings: what code does, the packages that compute, and files."""

import ast
import hashlib
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from typing import NamedTuple

from crossmir.digest import imported_files

# Imports that move or check data, and so change no result.
PLUMBING = frozenset(
    {"crossmir", "joblib", "jsonschema", "platformdirs", "requests", "rich", "snakemake"}
    | {"threadpoolctl", "typer", "xopen", "yaml"}
)
# The distributions that compute for an import, where they are not just the one of its name.
DISTRIBUTIONS = {
    "Bio": ("biopython",),
    "PIL": ("pillow",),
    "RNA": ("viennarna",),
    "numba": ("numba", "llvmlite", "numpy"),
    "pandas": ("pandas", "numpy", "pyarrow"),
    "sklearn": ("scikit-learn", "numpy", "scipy"),
    "statsmodels": ("statsmodels", "numpy", "scipy"),
}


class _Code(NamedTuple):
    digest: str
    imports: frozenset[str]


def code_fingerprint(files: Iterable[Path]) -> str:
    """Return a digest of what Python files and the library code behind them do.

    Comments, docstrings and layout do not count.
    """
    digests = sorted(code.digest for code in _code_behind(files))
    return hashlib.sha256("".join(digests).encode()).hexdigest()[:16]


def package_versions(files: Iterable[Path]) -> list[str]:
    """Return the version of Python, and of each installed package that computes for these files."""
    imports = {name for code in _code_behind(files) for name in code.imports}
    computing = imports - PLUMBING - sys.stdlib_module_names
    names = {name for module in computing for name in DISTRIBUTIONS.get(module, (module,))}
    packages = [f"{name} {version}" for name in sorted(names) if (version := _version(name))]
    return [f"python {sys.version_info.major}.{sys.version_info.minor}", *packages]


@cache
def content_fingerprint(file: str) -> str:
    """Return a digest of a file's bytes, as they were when this process first asked."""
    with Path(file).open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()[:16]


@cache
def _version(name: str) -> str | None:
    return next((found.version for found in distributions(name=name)), None)  # an extra may be absent


def _code_behind(files: Iterable[Path]) -> list[_Code]:
    return [_read_code(path) for path in {path for file in files for path in imported_files(file)}]


@cache
def _read_code(file: Path) -> _Code:
    tree = ast.parse(file.read_bytes())
    modules: list[str] = []
    for node in _statements(tree):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.append(node.module)
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [statement for statement in node.body if not _is_docstring(statement)]
    digest = hashlib.sha256(ast.dump(tree).encode()).hexdigest()
    return _Code(digest, frozenset(module.partition(".")[0] for module in modules))


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Walk a tree without entering expressions, which are most of it."""
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _statements(child)


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
