PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
UV_EXPORT := uv export --quiet --no-emit-project --no-header --no-annotate

.PHONY: run test check fuzz walk types benchmarks network lock

# Serve the board. Pass flags as in: make run ARGS="--port 9000"
run: $(VENV)/.run
	$(BIN)/nardi serve $(ARGS)

# Tests that need a missing peer, browser or database are skipped, and named.
# The browser's run apart, since the server analyses at a low priority and the others leave it no core.
test: $(VENV)/.dev $(if $(shell command -v npm),node_modules)
	$(BIN)/pytest --numprocesses 2 --dist loadfile --ignore tests/browser
	$(BIN)/pytest --numprocesses 2 --dist loadfile tests/browser

check: $(VENV)/.dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.browser_types --check
	npm run --silent check

# Run it after changing a route, a response model or a socket message.
types: $(VENV)/.dev node_modules
	$(BIN)/python -m tools.browser_types

benchmarks: $(VENV)/.peers
	$(BIN)/python -m benchmarks $(ARGS)

# Fuzz a parser in fuzz/targets, as in: make fuzz TARGET=dice MINUTES=10
MINUTES ?= 10
fuzz: $(VENV)/.fuzz
	$(BIN)/python -m fuzz $(TARGET) --minutes $(MINUTES)

# Play seeded tables in a real browser, as in: make walk ARGS="--games 1 --browser firefox"
walk: $(VENV)/.dev
	PYTHONPATH=tests $(BIN)/python -m walker $(ARGS)

# Train the backgammon network from nothing. A finished stretch is not trained again.
network: runs/backgammon.npz

runs/first.npz: | $(VENV)/.run
	$(BIN)/nardi train --new --games 390000 --seed 1 --out $@ $(ARGS)

runs/second.npz: runs/first.npz | $(VENV)/.run
	$(BIN)/nardi train --from $< --hidden 768-128-64 --games 869000 --rate 0.002 --seed 2 \
		--out $@ $(ARGS)

runs/third.npz: runs/second.npz | $(VENV)/.run
	$(BIN)/nardi train --from $< --games 169000 --rate 0.0005 --seed 3 --out $@ $(ARGS)

runs/backgammon.npz: runs/second.npz runs/third.npz
	$(BIN)/python -m tools.average_networks $^ $@

# Needs uv. Run it after changing the dependencies in pyproject.toml.
lock:
	$(UV_EXPORT) --no-dev --output-file requirements/run.txt
	$(UV_EXPORT) --all-extras --output-file requirements/dev.txt
	$(UV_EXPORT) --all-extras --group peers --output-file requirements/peers.txt
	$(UV_EXPORT) --no-dev --group fuzz --output-file requirements/fuzz.txt

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.%: requirements/%.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --require-hashes --requirement $<
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
