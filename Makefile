PYTHON ?= python3
BIN := .venv/bin
PIP := -m pip install --quiet --disable-pip-version-check -c $(CURDIR)/constraints.txt
INSTALL := $(BIN)/python $(PIP)

# Installing compiles the core, so a change to its source installs again.
CORE := $(wildcard engine/native/*.*pp)
INSTALLED_FROM := pyproject.toml constraints.txt engine/native/hatch_build.py $(CORE)

.PHONY: demo run quick test lint check check-core messages puzzles test-wheel bench bench-long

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
	$(BIN)/mypy engine/native/hatch_build.py
	$(BIN)/lint-imports --no-logo

check: test lint

# Needs GCC, clang-format and clang-tidy. Python itself leaks, so leaks aren't looked for.
check-core: .venv/has-dev
	$(BIN)/python -c "from provoco_engine.search.core import library; assert library()"
	clang-format --dry-run --Werror $(CORE)
	clang-tidy --quiet engine/native/core.cpp -- -std=c++17
	g++ -std=c++17 -O1 -g -shared -fPIC -Wall -Wextra -Werror -fsanitize=address,undefined \
		-fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS engine/native/core.cpp -o .venv/sanitized.so
	SANITIZED_CORE=.venv/sanitized.so ASAN_OPTIONS=detect_leaks=0 \
		LD_PRELOAD="$$(g++ -print-file-name=libasan.so) $$(g++ -print-file-name=libstdc++.so)" \
		$(BIN)/pytest -q --capture=sys tests/engine/test_core.py

messages: .venv/has-dev
	$(BIN)/python -m tools.messages

# Proves every shipped puzzle again.
puzzles: .venv/has-dev
	$(BIN)/python -m tools.prove_puzzles

# Installs a wheel outside the checkout, and plays its demo. Needs Chromium.
test-wheel: .venv/has-browser
	set -e; clean=$$(mktemp -d); trap 'rm -rf "$$clean"' EXIT; \
	$(BIN)/hatchling build --target wheel --directory "$$clean"; \
	$(PYTHON) -m venv "$$clean/venv"; \
	"$$clean/venv/bin/python" $(PIP) "$$(ls "$$clean"/*.whl)[demo]"; \
	"$$clean/venv/bin/python" -c "from provoco_engine.search.core import library; assert library()"; \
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

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-bot: $(INSTALLED_FROM) | $(BIN)/python
	$(INSTALL) -e .
	@touch $@

# has-demo, has-dev and has-browser each install that extra.
.venv/has-%: $(INSTALLED_FROM) | $(BIN)/python
	$(INSTALL) -e ".[$*]"
	@touch $@
