PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
PIP := $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode
READY := .venv/ready
DATA = "$${SIGNSYM_DATA:?set it to the folder of data sets}"

.PHONY: repro test real best record benchmark full-size setup setup-best tesseract

repro: setup ## The whole pipeline, on the generated demo data
	sh run --refresh
	$(BIN)/dvc repro

test: setup ## Lint, types and tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2 --dist loadgroup

real: setup ## The same pipeline on ICDAR03, FlickrLogos-27 and SESYD, in runs/real
	sh tools/study.sh real

best: setup-best ## The same with the strongest components, in runs/real-best
	sh tools/study.sh real-best

record: $(if $(findstring best,$(STUDY)),setup-best,setup) ## Remake reports/STUDY: make record STUDY=real
	sh tools/study.sh $(STUDY) record

benchmark: setup ## Time the peers, every stage, command and function, on the data in SIGNSYM_DATA
	$(PIP) --requirement benchmarks/requirements.txt
	$(BIN)/python -m benchmarks.peers $(DATA)
	$(BIN)/python -m benchmarks.implications $(DATA)
	$(BIN)/python -m benchmarks.sheets $(DATA)
	sh tools/project.sh real
	$(BIN)/python -m benchmarks.stages . runs/real
	$(BIN)/python -m benchmarks.calls $(DATA)

full-size: setup ## Time the context profile on 24,255 generated photographs, in runs/full-size
	$(BIN)/python -m benchmarks.full_size $(DATA)

setup: tesseract $(READY)

tesseract:
	@sh tools/system.sh $(PYTHON)

$(READY): requirements.txt pyproject.toml | tesseract
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
	$(PIP) --requirement requirements.txt --editable .
	touch $@

setup-best: setup $(READY)-best

# PyTorch goes through pip, which honours a machine's own choice of build.
$(READY)-best: requirements-best.txt $(READY)
	$(BIN)/python -m pip install --quiet --constraint requirements-best.txt torch
	$(PIP) --requirement requirements-best.txt --constraint requirements.txt
	touch $@
