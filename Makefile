PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed

define CREATE_VENV
@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 14))' || { \
  echo "$(PYTHON) is not Python 3.14 or later. Name one, as in: make PYTHON=python3.14" >&2; exit 1; }
$(PYTHON) -m venv $(@D)
endef

.PHONY: book test lint lab data references reproduce verify bench bench-networks clean

book: $(READY)
	rm -rf _build/html
	$(BIN)/jupyter-book build . --all -W -n --keep-going

test: $(READY)
	$(BIN)/pytest --nbval -n 2 --dist loadfile --no-loadscope-reorder

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Add OPTIONS="--port=9000 --no-browser", or any others of JupyterLab's.
lab: $(READY)
	$(BIN)/python -m book.tools.lab $(OPTIONS)

data: $(READY)
	$(BIN)/python -m texture_lib.data

# Add CHAPTER=name for one notebook, and CLUSTER=address to reproduce on Dask.
references reproduce verify: $(READY)
	$(BIN)/python -m book.tools $@ $(CHAPTER) $(if $(CLUSTER),--cluster $(CLUSTER))

bench: .venv-bench/installed
	.venv-bench/bin/python -m benchmarks.peers
	.venv-bench/bin/python -m benchmarks.scaling
	.venv-bench/bin/python -m benchmarks.calls
	.venv-bench/bin/python -m benchmarks.pixels

bench-networks: .venv-networks/installed
	.venv-networks/bin/python -m benchmarks.networks

clean:
	rm -rf _build

$(READY): requirements.txt pyproject.toml
	$(CREATE_VENV)
	$(BIN)/pip install -r requirements.txt
	touch $@

.PRECIOUS: .venv-%/installed
.venv-%/installed: benchmarks/requirements-%.txt pyproject.toml
	$(CREATE_VENV)
	$(@D)/bin/pip install -r $<
	touch $@
