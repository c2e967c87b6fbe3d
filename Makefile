PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt --editable

.PHONY: demo test lint packaging chaos bench phrasebook

demo: .venv/.runs
	$(BIN)/smsgame demo

test: .venv/.develops
	$(BIN)/pytest --numprocesses auto

lint: .venv/.develops
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

packaging: .venv/.develops
	.ci/packaging

chaos: .venv/.runs
	$(BIN)/python -m bench.chaos

bench: .venv/.runs
	$(BIN)/python -m bench

phrasebook: .venv/.develops
	$(BIN)/python -m smsgame.reading.training

.venv/.runs: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

.venv/.develops: .venv/.runs
	$(INSTALL) '.[dev]'
	touch $@
