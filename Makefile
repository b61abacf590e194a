PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --dist worksteal
READY := .venv/.ready
READY_DEV := .venv/.ready-dev
READY_JS := node_modules/.ready-dev

.PHONY: run test quick lint bench package deploy doctor logs token remove
.PHONY: backup restore usage block unblock trust untrust

run: $(READY)
	$(BIN)/thirteen run $(ARGS)

test: $(READY_DEV)
	$(PYTEST) $(ARGS)

quick: $(READY_DEV)
	$(PYTEST) -m 'not slow' $(ARGS)

lint: $(READY_DEV) $(READY_JS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc

bench: $(READY_DEV)
	$(BIN)/python -m tests.bench $(ARGS)

.PHONY: words
words: $(READY_DEV)
	$(BIN)/python -m infra.deploy.catalogues

# The Lambda's packages are ours without those of the command line. uv lists the hashes of every platform's
# wheels. Resolving for the oldest Python that we support lets the tests run the same pins.
.PHONY: pins
pins:
	printf 'aiohttp\nawscrt\nclick\n' | uv pip compile pyproject.toml --excludes - --quiet --generate-hashes \
		--python-version 3.11 --python-platform aarch64-manylinux_2_28 \
		--custom-compile-command 'make pins' --output-file requirements.txt $(ARGS)

package: $(READY) $(READY_JS)
	$(BIN)/python -m infra.deploy.package

deploy doctor logs token remove backup restore usage block unblock trust untrust: $(READY)
	$(BIN)/thirteen $@ $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Thirteen needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

$(READY): pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(READY_DEV): pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(READY)

$(READY_JS): package-lock.json
	@command -v npm >/dev/null || { echo "Checking or bundling the JavaScript needs Node.js, with npm: https://nodejs.org" >&2; exit 1; }
	npm ci --include=dev --ignore-scripts --no-audit --no-fund
	@touch $@
