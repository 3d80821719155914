"""Pin the newest versions that pyproject.toml allows, if they have wheels wherever crossmir is supported."""

import os
import subprocess
import sys
from itertools import product

from check_python import WITH_A_COMPILER, WITH_ALL_WHEELS

from crossmir.paths import project_file

ARM_LINUX = "aarch64-manylinux_2_28"
PLATFORMS = ("x86_64-manylinux_2_28", ARM_LINUX, "aarch64-apple-darwin")
OLDEST_MACOS = "14.0"
PURE_PYTHON = ("connection-pool", "matplotlib-venn")  # they have no wheel, and need none


def resolve(*arguments: str, pins: str = "") -> str:
    """Return uv's pins, which name no index. The argument ``-`` stands for ``pins``."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--no-header", "--no-annotate", *arguments]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    run = subprocess.run(command, input=pins, env=environment, text=True, capture_output=True)
    if run.returncode:
        sys.exit(f"uv pip compile {' '.join(arguments)}\n{run.stderr}")
    return run.stdout


def check_wheels(pins: str) -> None:
    """Stop if some supported Python or platform would have to compile more than the docs say."""
    for platform, python in product(PLATFORMS, (*WITH_ALL_WHEELS, *WITH_A_COMPILER)):
        from_source: tuple[str, ...] = (
            (*PURE_PYTHON, "immutables") if python in WITH_A_COMPILER else PURE_PYTHON
        )
        if python in WITH_A_COMPILER or platform == ARM_LINUX:
            from_source += ("cutadapt", "dnaio")
        resolve(
            *("-", "--python-platform", platform, "--python-version", python),
            *("--only-binary", ":all:", "--no-binary", ",".join(from_source)),
            pins=pins,
        )


def main() -> None:
    """Rewrite the three files of envs/."""
    everywhere = (str(project_file("pyproject.toml")), "--universal", "--python-version", WITH_ALL_WHEELS[0])
    everywhere_alike = (*everywhere, "--fork-strategy", "fewest")  # one version of each, so results agree
    pins = resolve(*everywhere_alike)
    with_tools = resolve(*everywhere_alike, "--extra", "dev", "--constraints", "-", pins=pins)
    check_wheels(with_tools)

    lines = pins.splitlines(keepends=True)
    tools = [line for line in with_tools.splitlines(keepends=True) if line not in lines]
    project_file("envs", "requirements.txt").write_text(pins)
    project_file("envs", "requirements-dev.txt").write_text("".join(tools))
    conda = project_file("envs", "crossmir.yaml")
    head, pip, _ = conda.read_text().partition("  - pip:\n")
    conda.write_text(head + pip + "".join(f"      - {line}" for line in lines))


if __name__ == "__main__":
    main()
