"""A puzzle as facts, as sentences or as JSON. `check` and `solve` read all three back."""

from dataclasses import replace

from mastermind.analysis.puzzles import Puzzle
from mastermind.game import Board
from mastermind.notation.boards import write_statement
from mastermind.notation.codes import show_code
from mastermind.notation.sentences import write_sentence
from mastermind.render.formats import to_json
from mastermind.transcripts.writer import transcript


def puzzle_text(puzzle: Puzzle, seed: int, words: bool, answer: bool) -> str:
    board = _with_room(puzzle)
    if not words:
        return transcript(board, puzzle.clues, puzzle.answer if answer else None, f"puzzle {seed}").rstrip()
    lines = [f"Board: {write_statement(board)}."]
    lines += [f"{show_code(guess)} - {write_sentence(score, board)}" for guess, score in puzzle.clues]
    return "\n".join(lines + [f"Answer: {show_code(puzzle.answer)}"] * answer)


def puzzle_json(puzzle: Puzzle, seed: int, words: bool, answer: bool) -> str:
    turns = [
        {"guess": guess, **score._asdict()}
        | ({"words": write_sentence(score, puzzle.board)} if words else {})
        for guess, score in puzzle.clues
    ]
    fields = {"id": f"puzzle {seed}", "seed": seed, "board": vars(_with_room(puzzle)), "turns": turns}
    return to_json(fields | ({"secret": puzzle.answer} if answer else {}))


def _with_room(puzzle: Puzzle) -> Board:
    """The board with a row for every clue and one for the answer."""
    return replace(puzzle.board, guesses=max(puzzle.board.guesses, len(puzzle.clues) + 1))
