# Each target sets up what it needs in .venv. Choose another Python with, for example, `make test PYTHON=python3.13`.
PYTHON ?= python3
BIN := .venv/bin
DIST := dist
BUILD := build
JS := .venv/js/node_modules/.bin

.PHONY: run test test-all lint messages manual dist pictures benchmark lock

run: .venv/.run
	$(BIN)/kmeans-lab $(ARGS)

test: SELECTION := -m "not slow"
test test-all: .venv/.dev
	$(BIN)/python tests/browser/chromium.py
	$(BIN)/pytest -n 2 --dist loadfile $(SELECTION) $(ARGS)

lint: .venv/.dev .venv/js/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(JS)/biome lint --config-path .ci/js/lint.json --error-on-warnings app
	$(JS)/tsc --project .ci/js

messages: .venv/.dev
	for catalog in app/kmeans_lab/languages/*.po; do $(BIN)/kmeans-lab messages $$catalog || exit; done

manual: .venv/.dev
	$(BIN)/mkdocs build --config-file .ci/manual/mkdocs.yml

# The wheel, and the three files that an instructor can use without Python.
dist: .venv/.dev
	rm -rf $(BUILD)/kmeans $(DIST)/kmeans_lab-*.whl
	$(BIN)/python -m build --wheel --no-isolation --outdir $(DIST)
	$(BIN)/kmeans-lab site $(BUILD)/kmeans
	$(BIN)/python -m zipfile --create $(DIST)/kmeans-lab-site.zip $(BUILD)/kmeans
	$(BIN)/kmeans-lab scorm $(DIST)/kmeans-lab-scorm.zip
	$(BIN)/kmeans-lab export $(DIST)/kmeans-lab.html

pictures: .venv/.dev
	$(BIN)/python tests/browser/chromium.py
	$(BIN)/python -m docs.images.take $(ARGS)

benchmark: .venv/.dev
	$(BIN)/python tests/browser/chromium.py
	$(BIN)/pip install --quiet --constraint requirements-dev.txt faiss-cpu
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

# Needs Node.js.
.venv/js/node_modules: .ci/js/package.json .ci/js/package-lock.json
	mkdir -p .venv/js
	cp $^ .venv/js
	npm ci --silent --prefix .venv/js
