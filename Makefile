PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test docs soak bench

play: .venv/.table
	$(BIN)/fleetref table

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto

docs: .venv/.dev
	$(BIN)/python -m tools.write_docs

soak: .venv/.dev
	$(BIN)/pytest -q -n auto tests/soak/kills.py tests/soak/outages.py tests/soak/monkey.py

bench: .venv/.dev
	@$(BIN)/python -m tests.benchmarks._run

# The stamp's name is the extra that it installs.
.venv/.table .venv/.dev: .venv/.%: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$*]'
	touch $@
