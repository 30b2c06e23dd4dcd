PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP ?= $(BIN)/pip
# Without npm, the one test that needs these tools skips.
NODE_TOOLS := $(if $(shell command -v npm),.ci/node_modules)
# Two workers share the cores, so BLAS threads that wait for each other only burn time.
PYTEST := OPENBLAS_NUM_THREADS=1 OMP_WAIT_POLICY=passive $(BIN)/pytest -n 2 --dist loadfile

.PHONY: run test quick lint bundle

run: $(VENV)/.app
	$(BIN)/streamlit run app.py

test: $(VENV)/.test $(NODE_TOOLS)
	$(PYTEST) $(ARGS)

quick: $(VENV)/.test $(NODE_TOOLS)
	$(PYTEST) -m "not slow" --hypothesis-profile quick --ignore tests/browser --ignore tests/pages $(ARGS)

lint: $(VENV)/.lint .ci/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	.ci/node_modules/.bin/eslint --config .ci/eslint.config.mjs assets tests .ci
	.ci/node_modules/.bin/tsc --project .ci

bundle: .ci/node_modules
	node .ci/bundle.mjs

$(VENV)/.app: pyproject.toml
	@echo "Installing the app and its libraries in $(VENV). The first time, this takes a few minutes."
	$(PYTHON) -m venv $(VENV)
	$(PIP) install --quiet --editable .
	touch $@

$(VENV)/.test $(VENV)/.lint: $(VENV)/.%: $(VENV)/.app
	$(PIP) install --quiet --editable ".[$*]"
	touch $@

.ci/node_modules: .ci/package.json
	npm install --prefix .ci --no-package-lock --no-audit --no-fund --ignore-scripts
	touch $@
