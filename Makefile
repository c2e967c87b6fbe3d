PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint requirements.txt --editable

.PHONY: demo test lint chaos bench

demo: .venv/.runs
	$(BIN)/smsgame demo

test: .venv/.develops
	$(BIN)/pytest --numprocesses auto

lint: .venv/.develops
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

chaos: .venv/.runs
	$(BIN)/python -m bench.chaos

bench: .venv/.runs
	$(BIN)/python -m bench

.venv/.runs: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

.venv/.develops: .venv/.runs
	$(INSTALL) '.[dev]'
	touch $@
