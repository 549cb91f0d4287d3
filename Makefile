PYTHON ?= python3
BIN := .venv/bin
BOOKS := mastermind/strategy/books
# One job, because threads would pick among equally good guesses by chance.
OPTIMIZE := $(BIN)/mastermind optimize --jobs 1

.PHONY: play quick test lint books

play: .venv/installed
	@$(BIN)/mastermind

quick: .venv/installed-dev
	$(BIN)/pytest -q -n auto --maxprocesses 4 -m "not slow"

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto --maxprocesses 4

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

books: .venv/installed
	$(OPTIMIZE) --save-tree $(BOOKS)/classic.json.xz
	$(OPTIMIZE) --max-guesses 5 --guesses 5 --save-tree $(BOOKS)/classic-within-5.json.xz
	$(OPTIMIZE) --game bulls-and-cows --save-tree $(BOOKS)/bulls-and-cows.json.xz
	$(OPTIMIZE) --game sattim-daira --max-guesses 7 --save-tree $(BOOKS)/sattim-daira.json.xz
	$(OPTIMIZE) --game super --width 16 --save-tree $(BOOKS)/super.json.xz
	$(OPTIMIZE) --game super --width 16 --max-guesses 7 --guesses 7 --save-tree $(BOOKS)/super-within-7.json.xz
	$(OPTIMIZE) --colors 11 --width 16 --save-tree $(BOOKS)/4x11.json.xz
	$(OPTIMIZE) --colors 12 --width 16 --save-tree $(BOOKS)/4x12.json.xz
	$(OPTIMIZE) --colors 12 --width 4 --max-guesses 8 --guesses 8 --save-tree $(BOOKS)/4x12-within-8.json.xz
	$(OPTIMIZE) --pegs 5 --colors 10 --width 4 --max-guesses 8 --guesses 8 --save-tree $(BOOKS)/5x10.json.xz
	$(OPTIMIZE) --lies 1 --max-guesses 7 --save-book $(BOOKS)/classic-one-lie.json.xz
	rm -f $(BOOKS)/*.~*~

# Unlike a plain install, an editable one leaves no bytecode, and some systems never write it later.
.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python -m compileall -q mastermind
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
