"""Pin the newest versions that pyproject.toml allows, if they have wheels wherever crossmir is supported."""

import os
import subprocess
import sys

from check_python import PINNED_FOR

from crossmir.paths import project_file

PLATFORMS = ("x86_64-manylinux_2_28", "aarch64-manylinux_2_28", "aarch64-apple-darwin")
OLDEST_MACOS = "14.0"
WITHOUT_WHEELS = ("connection-pool", "matplotlib-venn", "cutadapt", "dnaio", "immutables")
WITHOUT_ARM_WHEELS = ("pydustmasker",)


def resolve(*arguments: str, pins: str = "") -> str:
    """Return uv's pins, which name no index. The argument ``-`` stands for ``pins``."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--no-header", "--no-annotate", *arguments]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    run = subprocess.run(command, input=pins, env=environment, text=True, capture_output=True)
    if run.returncode:
        sys.exit(f"uv pip compile {' '.join(arguments)}\n{run.stderr}")
    return run.stdout


def check_wheels(pins: str) -> None:
    """Stop if some supported platform would have to compile more than the docs say."""
    for platform in PLATFORMS:
        from_source = WITHOUT_WHEELS + WITHOUT_ARM_WHEELS * platform.startswith("aarch64")
        resolve(
            *("-", "--python-platform", platform, "--python-version", PINNED_FOR),
            *("--only-binary", ":all:", "--no-binary", ",".join(from_source)),
            pins=pins,
        )


def main() -> None:
    """Rewrite the three files of envs/."""
    everywhere = (str(project_file("pyproject.toml")), "--universal", "--python-version", PINNED_FOR)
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
