"""What a transcript says when it is read, and keeps when it is written."""

import mastermind
from mastermind import Board, check_file
from mastermind.logs.writing import transcript
from mastermind.model.problem import Problem


def test_one_number_of_lies_in_a_file_is_an_upper_bound():
    [game] = mastermind.read("lies(1).\nturn([1,1,2,2],(0,1)).\n")
    assert game.board.lies == (0, 1)


def test_a_transcript_with_lies_is_of_format_two():
    assert transcript(Problem(Board(lies=1))).startswith("mastermind_transcript(2).")


def test_converting_keeps_who_played(run, write):
    facts = run("convert", write("student,guess,black,white\nKim,1123,0,2\n")).out
    assert next(check_file(write(facts))).labels == {"student": "Kim"}
