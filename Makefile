# `make demo` and `make test` need only Python 3.11 or later.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
NATIVE := CMakeLists.txt $(wildcard backend/*.py) $(shell find native -type f)
CXX_STYLED := $(shell find native src tests -name '*.cpp' -o -name '*.h' -o -name '*.cu' -o -name '*.cuh')

.PHONY: demo test test-kills lint format clean

demo: $(VENV)/.built
	$(BIN)/queenly list 8 --limit 2
	$(BIN)/queenly count 18
	@mkdir -p build
	$(BIN)/queenly draw 8 -o build/eight-queens.png
	@echo "All 92 solutions are drawn in build/eight-queens.png. Next, try $(BIN)/queenly --help"

test: $(VENV)/.built $(VENV)/.extra-test
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 8 --dist worksteal

# `make test` kills a count ten times. This is the longer run of the same test.
test-kills: $(VENV)/.built $(VENV)/.extra-test
	QUEENLY_KILLS=50 $(BIN)/python -m pytest tests/counting/test_checkpoint.py -k kills

lint: $(VENV)/.built $(VENV)/.extra-test $(VENV)/.extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python -m mypy
	@$(BIN)/clang-format --dry-run --Werror $(CXX_STYLED)

format: $(VENV)/.extra-lint
	$(BIN)/ruff format .
	@$(BIN)/clang-format -i $(CXX_STYLED)

clean:
	rm -rf build dist $(VENV) src/queenly/_native/*.so

$(VENV)/.created:
	@sh .ci/prerequisites "$(PYTHON)"
	$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/.built: $(VENV)/.created pyproject.toml $(NATIVE)
	@$(BIN)/python backend/compilers.py && echo "Building queenly, which takes a minute or two." || \
	  echo "No C++20 compiler found. Fetching zig's and building with it, which takes a few minutes."
	$(INSTALL) --editable .
	@$(BIN)/python -m compileall -q src  # An editable install skips this, and would start slowly.
	@touch $@

# Not `pip install .[test]`, which would compile everything again.
$(VENV)/.extra-%: $(VENV)/.created pyproject.toml
	$(BIN)/python .ci/requirements.py $* > $@.txt
	$(INSTALL) --requirement $@.txt
	@touch $@
