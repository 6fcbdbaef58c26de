PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: lab test test-wheel refresh bench

lab: $(READY)
	$(BIN)/lecture-lib lab

test: export TQDM_DISABLE := 1
test: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2 --dist loadfile --nbval lecture_lib tests notebooks

test-wheel: $(READY)
	$(BIN)/python scripts/check_wheel.py

refresh: $(READY)
	$(BIN)/python scripts/refresh.py
	$(BIN)/lecture-lib figures --out figures

bench: $(READY)
	$(BIN)/python -m pip install --quiet --constraint requirements.txt --editable ".[bench]"
	$(BIN)/python -m benchmarks $(JOBS) $(if $(DATA),--data "$(DATA)")

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.11")'
	@echo "Installing into .venv. The first time takes a few minutes."
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable .
	touch $@
