"""Moves that a log itself marks as errors."""

import json

import pytest

from mastermind import check_file


@pytest.mark.parametrize(
    "move",
    [
        {"guess": "44155", "exact": 0, "near": 0, "error": "wrong length"},
        {"guess": "2541", "exact": 0, "near": 0, "error": "parse failure"},
        {"guess": "I think 4415", "exact": -1, "near": -1},
        ["4415", [-1, -1]],
    ],
)
def test_a_move_that_is_marked_as_an_error_is_an_invalid_guess(move, write):
    win = {"guess": "2541", "exact": 4, "near": 0, "error": None}
    [report] = check_file(write(json.dumps({"secret": "2541", "turns": [move, win]})))
    assert report.ok
    assert report.invalid_guesses == 1
