PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check bench

run: .venv/running
	$(BIN)/python -m linreg_ui.host.command $(ARGS)

test: .venv/developing
	$(BIN)/python -m pytest $(ARGS)

check: .venv/developing node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm run check

bench: .venv/developing
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/running: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/developing: requirements.txt requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
