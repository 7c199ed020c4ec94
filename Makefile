# Each target sets up what it needs in .venv. Choose another Python with, for example, `make test PYTHON=python3.13`.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint benchmark lock

run: .venv/.run
	$(BIN)/kmeans-lab $(ARGS)

test: .venv/.dev
	$(BIN)/python tests/browser/chromium.py
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/.dev
	$(BIN)/python tests/browser/chromium.py
	$(BIN)/pip install --quiet --constraint requirements-dev.txt faiss-cpu pandas
	$(BIN)/python -m benchmarks $(ARGS)

# Needs uv.
lock:
	uv pip compile pyproject.toml --group dev --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make lock" --quiet --output-file requirements-dev.txt

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint requirements-dev.txt --editable .
	touch $@

.venv/.dev: pyproject.toml requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --requirement requirements-dev.txt --editable .
	touch $@ .venv/.run
