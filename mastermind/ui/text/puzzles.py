"""A puzzle as facts, as sentences or as JSON. `check` and `solve` read all three back."""

from dataclasses import replace

from mastermind.game import Settings
from mastermind.logs.writer import transcript
from mastermind.model.problem import Problem
from mastermind.notation.boards import write_statement
from mastermind.notation.codes import show_code
from mastermind.notation.sentences import write_sentence
from mastermind.reasoning.puzzles import Puzzle
from mastermind.ui.text.formats import to_json


def puzzle_text(puzzle: Puzzle, seed: int, words: bool, answer: bool) -> str:
    problem = _with_room(puzzle.problem)
    if not words:
        return transcript(problem, puzzle.answer if answer else None, f"puzzle {seed}").rstrip()
    lines = [f"Board: {write_statement(problem.board)}.", *(f"{given.text}." for given in problem.givens)]
    lines += [
        f"{show_code(guess)} - {write_sentence(score, problem.board)}" for guess, score in problem.turns
    ]
    if answer:
        lines.append(f"Answer: {show_code(puzzle.answer)}")
    return "\n".join(lines)


def puzzle_json(puzzle: Puzzle, seed: int, words: bool, answer: bool) -> str:
    problem = _with_room(puzzle.problem)
    turns: list[dict[str, object]] = [{"guess": guess, **score._asdict()} for guess, score in problem.turns]
    for fields, turn in zip(turns, problem.turns if words else ()):
        fields["words"] = write_sentence(turn.score, problem.board)
    game = {
        "id": f"puzzle {seed}",
        "seed": seed,
        "board": Settings.of(problem.board)._asdict(),
        "turns": turns,
    }
    if problem.givens:
        game["givens"] = [given.text for given in problem.givens]
    return to_json(game | {"secret": puzzle.answer} if answer else game)


def _with_room(problem: Problem) -> Problem:
    """On a board with a row for every clue and one for the answer."""
    return replace(
        problem, board=replace(problem.board, guesses=max(problem.board.guesses, len(problem.turns) + 1))
    )
