PYTHON ?= $(shell command -v python3 || command -v python)
BIN := .venv/bin

.PHONY: run test lint bench pictures

run: .venv/installed ## Serve the app and open it. Pass flags as ARGS="--port 8600".
	$(BIN)/reliable-lab $(ARGS)

test: lint ## The whole check, browser tests included.
	$(BIN)/pytest -n 2 --dist loadfile -rs $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev ## Every benchmark, or those named in ARGS="solver picture".
	$(BIN)/python -m tests.benchmarks $(ARGS)

pictures: .venv/installed-dev ## The screenshots and exported samples that the docs show.
	$(BIN)/python -m scripts.samples
	$(BIN)/python -m scripts.screenshots

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --disable-pip-version-check -e .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --disable-pip-version-check --quiet -e '.[dev]'
	touch $@ .venv/installed
