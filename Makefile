PYTHON ?= python3
BIN := .venv/bin
PIP ?= $(BIN)/pip

.PHONY: run test lint

run: .venv/.ready
	$(BIN)/streamlit run app.py

# Two workers share the cores, so BLAS threads that wait for each other only burn time.
test: .venv/.ready
	OPENBLAS_NUM_THREADS=1 OMP_WAIT_POLICY=passive $(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/.lint-ready node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx --no-install eslint --config .ci/eslint.config.mjs assets

.venv/.ready: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(PIP) install --quiet -r requirements.txt --editable .
	touch $@

.venv/.lint-ready: .venv/.ready
	$(PIP) install --quiet --editable ".[lint]"
	touch $@

node_modules:
	npm install --prefix . --no-save --no-package-lock --no-audit --no-fund eslint@9 @eslint/js@9 globals@16
