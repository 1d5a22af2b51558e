PYTHON ?= python3
BIN := .venv/bin
# On Linux, PyPI's torch brings gigabytes of CUDA. For a small install, see docs/hosting.md.
TORCH ?= torch==2.13.0

.PHONY: run test lint bench browser

run: .venv/installed
	$(BIN)/python app.py

test: .venv/dev-installed browser
	$(BIN)/python -m pytest

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/dev-installed browser
	$(BIN)/pip install -q -e ".[peers]"
	$(BIN)/python -m benchmarks

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q "$(TORCH)" -e .
	touch $@

.venv/dev-installed: .venv/installed
	$(BIN)/pip install -q -e ".[dev]"
	touch $@

# The system's Chromium if there is one; else Debian's, as root; else Playwright's own.
browser: .venv/dev-installed
	@command -v chromium >/dev/null \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium; } \
		|| $(BIN)/playwright install chromium
