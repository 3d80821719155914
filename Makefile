# Needs only Python 3.11 to 3.13 and make.
PYTHON ?= python3
CORES ?= all
BIN := $(CURDIR)/.venv/bin
PIP := "$(BIN)/python" -m pip install --quiet --disable-pip-version-check
export PATH := $(BIN):$(PATH)

.PHONY: run test lint check-release bench reference ship env pins

run: env ## The quick study, offline
	snakemake --cores $(CORES) --configfile config/quick.yaml --quiet rules

test: .venv/dev
	pytest

lint: .venv/dev
	ruff check
	ruff format --check
	mypy
	snakefmt --check Snakefile workflow/rules
	snakemake --lint --configfile config/quick.yaml

check-release: .venv/dev ## Installations, conda, Slurm and kills; docs/contributing.md lists what it needs
	pytest tests/release --verbose

bench: .venv/dev ## Run it on a quiet machine
	set -e; for benchmark in tests/benchmarks/bench_*.py; do \
		OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 PYTHONPATH=tests python $$benchmark; \
	done

reference: env ## Run the full study afresh from MIRROR, and keep its tables and figures in results/reference
	python tests/benchmarks/record_reference.py study "$(MIRROR)" --cores $(CORES)

ship: env ## Build and test the models from MIRROR; copy them to resources, and their tests to results/reference
	python tests/benchmarks/record_reference.py models "$(MIRROR)" --cores $(CORES)

env: .venv/installed

.venv/installed: envs/requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(PIP) --requirement envs/requirements.txt
	$(PIP) --no-deps --editable .
	touch $@

.venv/dev: envs/requirements-dev.txt .venv/installed
	$(PIP) --requirement envs/requirements-dev.txt
	touch $@

pins: ## Pin the newest versions that pyproject.toml allows; use the oldest supported Python
	$(PYTHON) -m venv --clear .venv
	$(PIP) --editable .
	python -m pip freeze --exclude-editable > envs/requirements.txt
	$(PIP) --editable ".[dev]"
	python -m pip freeze --exclude-editable | grep -vxFf envs/requirements.txt > envs/requirements-dev.txt
	sed -e '/- pip:/q' envs/crossmir.yaml > envs/new.yaml
	sed -e 's/^/      - /' envs/requirements.txt >> envs/new.yaml
	mv envs/new.yaml envs/crossmir.yaml
