"""Prints a line for each game in a file or folder: python grade_logs.py examples/class.csv"""

import sys

import mastermind

for report in mastermind.check_file(sys.argv[1]):
    slips = ", ".join(f"turn {wrong.turn} should be {wrong.actual}" for wrong in report.wrong_scores)
    print(f"{report.game}: {'fine' if report.ok else slips or report.verdict}")
