PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint

run: .venv/.ready
	$(BIN)/streamlit run app.py

test: .venv/.ready
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/.lint-ready node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npx --no-install eslint --config .ci/eslint.config.mjs assets

.venv/.ready: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt --editable .
	touch $@

.venv/.lint-ready: .venv/.ready
	$(BIN)/pip install --quiet --editable ".[lint]"
	touch $@

node_modules:
	npm install --prefix . --no-save --no-package-lock --no-audit --no-fund eslint@9 @eslint/js@9 globals@16
