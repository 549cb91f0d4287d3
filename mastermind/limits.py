"""The limits that users can meet. Passing one gets a quick refusal, or a slower method."""

PEGS = 64
COLORS = 64
COLOR_NAME = 40  # characters
TURNS = 1000  # in one game
LINE = 1_000_000  # characters in a line of a file, or in one Prolog term
TURN_TEXT = 5000  # characters in one turn of free text
NESTING = 50  # brackets inside brackets
DOCUMENT = 64_000_000  # characters in a JSON document or a saved tree
RULES = 4_000_000  # bytes in a file of Prolog rules
WORKBOOK = 512_000_000  # bytes in an unpacked workbook
SWEEP = 20_000_000  # codes, for --engine sweep
CODE_LIST = 100_000  # codes of a board that lists them
LISTED = 2**20  # codes, for whole trees and for ranking every guess
INTEGER_BITS = 13_000  # in a Prolog integer: about 3,900 digits
SOLVER_INTEGER = 10**17  # the size of a number in a constraint that reaches CP-SAT
DEPTH = 400_000  # goals, or choices, that a Prolog query has waiting
BINDINGS = 4_000_000  # that it can hold at once
TERM_PARTS = 2_000_000  # in a term that is copied or printed, and in the results of one findall
TERM_DEPTH = 1000  # of a side condition, a sum or a term that is printed
CASES = 20_000  # into which a side condition may split
LIES = 9  # wrong scores that a game may allow
PAGE_GAMES = 300  # that an HTML page lists
