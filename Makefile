PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench

demo: .venv/installed
	$(BIN)/midp run platformer --demo --out out/frames --record out/platformer.log
	$(BIN)/midp run platformer --demo --out out/platformer.gif
	$(BIN)/midp replay out/platformer.log
	$(BIN)/midp compare platformer --demo

# Hundreds of tests start Python. Under PYTHONDONTWRITEBYTECODE each would compile midp anew.
test: .venv/installed-dev
	$(BIN)/python -m compileall -q midp tools
	$(BIN)/pytest -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.private_access

# JARS=folder adds the rows for real games.
bench: .venv/installed-dev
	$(BIN)/python -m tools.bench $(if $(JARS),--jars "$(JARS)")

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("midp needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $@ .venv/installed
