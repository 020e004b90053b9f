PYTHON ?= python3
BIN := .venv/bin
PIN := .venv/pinning/bin/uv pip compile pyproject.toml --quiet --upgrade --universal \
	--python-version 3.11 --fork-strategy fewest --no-annotate --custom-compile-command "make pins"

.PHONY: help run quick test lint pins latex calc balancer bench messages pictures browser firefox haproxy

help: ## List the tasks
	@grep -E '^[a-z]+:.*##' Makefile | sed -E 's/:.*## /\t/' | expand -t 10

run: .venv/app ## Start the app; pass arguments as ARGS="table.csv --port 8600"
	$(BIN)/bayes-explorer $(ARGS)

quick: .venv/dev ## Run the tests that need no page or browser, in about a minute
	$(BIN)/pytest -n 2 --dist worksteal --ignore tests/browser --ignore tests/claims -m "not slow" $(ARGS)

test: browser firefox ## Run every test, those in Chromium and Firefox too
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

lint: .venv/dev ## Check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pins: | $(BIN)/pip ## Pin the newest versions that pyproject.toml allows; then run make test
	$(BIN)/python -m venv .venv/pinning
	.venv/pinning/bin/pip install --quiet --upgrade uv
	$(PIN) --output-file requirements.txt
	$(PIN) --output-file requirements-dev.txt --extra dev --constraints requirements.txt

latex: .venv/app ## Compile every page's LaTeX export, in both languages; needs xelatex
	$(BIN)/python -m tools.compile_latex

calc: .venv/app ## Open saved tables in LibreOffice, in English and in German; needs soffice
	$(BIN)/python -m tools.open_in_calc

balancer: browser haproxy ## Check two copies behind HAProxy, and stop one in mid-lesson
	$(BIN)/pytest tests/browser/check_balancer.py $(ARGS)

bench: browser haproxy ## Measure speed and memory beside peers; ARGS="boundaries" picks some
	$(BIN)/python -m benchmarks $(ARGS)

messages: .venv/dev ## Bring the translation catalogue into step with the source
	$(BIN)/pybabel -q extract explorer -k Message --no-location --sort-output \
		--project "Bayes Explorer" -o .venv/messages.pot
	for po in explorer/locales/*.po; do $(BIN)/pybabel -q update -i .venv/messages.pot -o $$po \
		-l $$(basename $$po .po) --no-wrap \
		--no-fuzzy-matching --ignore-obsolete --ignore-pot-creation-date; done

pictures: browser ## Take the guide's and the README's pictures again; needs a Chinese font
	$(BIN)/python -m docs.take_pictures

browser: .venv/dev
	@$(BIN)/python tools/set_up.py chromium

firefox haproxy: .venv/dev
	@$(BIN)/python tools/set_up.py $@

$(BIN)/pip:
	$(PYTHON) tools/set_up.py environment

.venv/app: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable .
	@touch $@

.venv/dev: pyproject.toml requirements-dev.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt --editable .
	@touch $@ .venv/app
