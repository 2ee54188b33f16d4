PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo run test lint check

demo: .venv/has-demo
	$(BIN)/provoco demo $(ARGS)

run: .venv/has-bot
	$(BIN)/provoco run

test: .venv/has-dev
	$(BIN)/pytest -q -n auto $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

check: test lint

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-bot: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

# has-demo, has-dev and has-browser each install that extra.
.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e ".[$*]"
	@touch $@
