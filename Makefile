PYTHON ?= $(shell command -v python3 || command -v python)
BIN := .venv/bin
MARKS := not full
# The tests start many processes, and each would otherwise compile every library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-full pytest lint bench pictures

run: .venv/installed ## Serve the app and open it. Pass flags as ARGS="--port 8600".
	$(BIN)/reliable-lab $(ARGS)

test: ## The whole check, browser tests included. The linters run beside the tests.
	$(MAKE) --jobs 2 lint pytest

test-full: ## The same with the exhaustive tours, and then Firefox. It takes about half an hour.
	$(MAKE) test MARKS=
	$(MAKE) pytest MARKS="not full and not chromium" ARGS="--firefox tests/browser"

pytest: .venv/installed-dev
	$(BIN)/pytest -n 2 --dist loadgroup --no-loadscope-reorder -rs -m "$(MARKS)" $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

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
	@# uv takes seconds where pip takes a minute, but it does not read pip's settings, such as a mirror's address.
	$(BIN)/python -m pip install --disable-pip-version-check --quiet uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python -e '.[dev]' || $(BIN)/python -m pip install --quiet -e '.[dev]'
	touch $@ .venv/installed
