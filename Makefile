PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
CONSUMERS := .venv/consumers

.PHONY: demo test consumers lint bench

demo: $(INSTALLED)
	$(BIN)/python examples/photo_to_scene.py

test: $(INSTALLED)
	$(BIN)/pytest

consumers: $(CONSUMERS)/installed
	$(BIN)/pytest tests/consumers

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks.speed $(BENCH)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

# Blender pins its own NumPy, so it gets an environment to itself.
$(CONSUMERS)/installed: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[consumers]"
	$(PYTHON) -m venv $(CONSUMERS)
	$(CONSUMERS)/bin/python -m pip install --quiet bpy==5.0.1
	$(BIN)/python -m pip install --quiet --no-deps --target $(CONSUMERS)/torchao torchao==0.18.0
	npm install --silent --no-save --prefix $(CONSUMERS) gltf-validator@2.0.0-dev.3.10
	touch $@
