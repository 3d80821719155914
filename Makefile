# Needs only make, and Python 3.15 with a C compiler. The first of these that suits is used.
PYTHON ?= python3 python3.15
CORES ?= all

# Recipes name programs by path, because Apple's make 3.81 does not look for them in the PATH that it exports.
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

first_suitable = $(shell for python in $(1); do \
	"$$python" tools/check_python.py >/dev/null 2>&1 && echo "$$python" && break; done)
NO_PYTHON := crossmir needs Python 3.15 with venv, its headers and a C compiler, \
	on Linux or Apple Silicon; install one, or name it with PYTHON=PATH
NEW_VENV = $(or $(call first_suitable,$(PYTHON)),$(error $(NO_PYTHON))) -m venv --clear .venv

.PHONY: run test lint check-release bench reference ship env pins

run: env ## The quick study, offline
	@$(BIN)/crossmir run --quick --cores $(CORES)

test: .venv/dev
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

lint: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-logo --no-cache
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint --configfile config/quick.yaml

check-release: .venv/dev ## Installations, conda, Slurm and kills; docs/contributing.md lists what it needs
	$(BIN)/pytest tests/release --verbose --durations=10

bench: .venv/dev ## Run it on a quiet machine
	set -e; for benchmark in tests/benchmarks/bench_*.py; do \
		OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 PYTHONPATH=tests:tools $(BIN)/python $$benchmark; \
	done

reference: env ## Run the full study afresh from MIRROR, and keep its tables and figures in results/reference
	$(BIN)/python tools/record_reference.py study "$(MIRROR)" --cores $(CORES)

ship: env ## Build and test the models from MIRROR; copy them to resources, and their tests to results/reference
	$(BIN)/python tools/record_reference.py models "$(MIRROR)" --cores $(CORES)

pins: .venv/dev ## Pin the newest versions that pyproject.toml allows, for every supported platform
	$(BIN)/python tools/pin_versions.py

env: .venv/installed

.venv/installed: envs/requirements.txt pyproject.toml
	@$(if $(call first_suitable,$(BIN)/python),,$(NEW_VENV))
	@echo "Installing crossmir into .venv; the first time, this takes a few minutes"
	@$(PIP) --requirement envs/requirements.txt
	@$(PIP) --no-deps --editable .
	@touch $@

.venv/dev: envs/requirements-dev.txt .venv/installed
	@echo "Installing the development tools into .venv"
	@$(PIP) --requirement envs/requirements-dev.txt
	@touch $@
