PYTHON ?= python3
BIN := .venv/bin
PIP := -m pip install --quiet --disable-pip-version-check -c $(CURDIR)/constraints.txt
INSTALL := $(BIN)/python $(PIP)

# Installing compiles each file that has a .pxd, so a change to one installs again.
TYPES := $(shell find engine -name '*.pxd')
INSTALLED_FROM := pyproject.toml constraints.txt engine/hatch_build.py $(TYPES) $(TYPES:.pxd=.py)

.PHONY: demo run quick test lint check messages puzzles test-wheel bench bench-long recent-python

demo: .venv/has-demo
	$(BIN)/provoco demo $(ARGS)

run: .venv/has-bot
	$(BIN)/provoco run

# The rules, the decisions, the pictures, and the main paths through the bot.
QUICK := tests/match/rules tests/render tests/test_structure.py tests/test_docs.py \
	$(addprefix tests/engine/test_,conformance.py moves.py records.py) \
	$(addprefix tests/match/test_,challenges.py playing.py tapping.py) \
	tests/features/puzzles/test_puzzles.py tests/features/lessons

quick: .venv/has-dev
	$(BIN)/pytest -q -n 2 --dist worksteal $(QUICK) $(ARGS)

# More workers than CI has cores, since the tests of the real process mostly wait.
test: .venv/has-dev
	$(BIN)/pytest -q -n 4 --dist worksteal $(ARGS)

lint: .venv/has-dev
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/mypy engine/hatch_build.py
	$(BIN)/lint-imports --no-logo

check: test lint

messages: .venv/has-dev
	$(BIN)/python -m tools.messages

# Proves every shipped puzzle again.
puzzles: .venv/has-dev
	$(BIN)/python -m tools.prove_puzzles

# Installs a wheel outside the checkout, and plays its demo. Needs Chromium.
test-wheel: .venv/has-browser
	set -e; clean=$$(mktemp -d); trap 'rm -rf "$$clean"' EXIT; \
	$(BIN)/python -m pip wheel --quiet --disable-pip-version-check --no-deps -w "$$clean" .; \
	$(PYTHON) -m venv "$$clean/venv"; \
	"$$clean/venv/bin/python" $(PIP) "$$(ls "$$clean"/*.whl)[demo]"; \
	"$$clean/venv/bin/python" -c "from provoco_engine import compiled; assert compiled.IS_COMPILED"; \
	(cd "$$clean" && venv/bin/provoco show "$(CURDIR)/docs/example.txt" --out game.gif); \
	$(BIN)/python -m tests.browser "$$clean/venv/bin/provoco"

bench: .venv/has-dev
	$(BIN)/python -m benchmarks.pictures
	$(BIN)/python -m benchmarks.steps
	$(BIN)/python -m benchmarks.nodes
	$(BIN)/python -m benchmarks.capacity
	$(BIN)/python -m benchmarks.every_tap

bench-long: .venv/has-dev
	$(BIN)/python -m benchmarks.perft
	$(BIN)/python -m benchmarks.crashes
	$(BIN)/python -m benchmarks.clubs
	$(BIN)/python -m benchmarks.reviews
	$(BIN)/python -m benchmarks.first_move
	$(BIN)/python -m benchmarks.levels

IS_RECENT := -c "import sys; sys.exit(sys.version_info < (3, 11))"

$(BIN)/python:
	@$(PYTHON) $(IS_RECENT) || { echo "Provoco needs Python 3.11 or newer, and $(PYTHON) is not." \
		"Name another, as in: make PYTHON=python3.11 $(MAKECMDGOALS)"; exit 1; }
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

recent-python: | $(BIN)/python
	@$(BIN)/python $(IS_RECENT) || { echo ".venv has a Python older than 3.11. Delete it, and try again."; exit 1; }

.venv/has-bot: $(INSTALLED_FROM) | recent-python
	$(INSTALL) -e .
	@touch $@

# has-demo, has-dev and has-browser each install that extra.
.venv/has-%: $(INSTALLED_FROM) | recent-python
	$(INSTALL) -e ".[$*]"
	@touch $@
