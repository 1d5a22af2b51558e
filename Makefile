ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
# Asked outside this folder, where pyenv does not insist on having .python-version's Python.
PYTHON ?= $(shell cd / && python3 -c "import sys; print(sys.executable)")
BIN := .venv/bin
endif

.PHONY: run test lint bench check-space check-hub dev browser

run:
	@"$(PYTHON)" install.py
	"$(BIN)/python" app.py

test: browser
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile

lint: dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run lint

bench: browser
	@"$(PYTHON)" install.py peers
	$(BIN)/python -m benchmarks

# Installs the staged ZeroGPU app on that hardware's Python and torch, which takes several GB.
check-space: dev
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/python -m pytest tests/opt_in/check_space.py

# Uses the real Hub, with your token.
check-hub: dev
	$(BIN)/python -m tests.opt_in.real_hub

dev:
	@"$(PYTHON)" install.py dev

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --no-audit --no-fund

# The system's Chromium if there is one; else Debian's, as root; else Playwright's own.
browser: dev
	@command -v chromium >/dev/null \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium; } \
		|| $(BIN)/playwright install chromium
