"""A puzzle as facts, as sentences or as JSON. `check` and `solve` read all three back."""

from mastermind.game import Board
from mastermind.logs.writer import game_fields, transcript, with_room
from mastermind.model.problem import Given
from mastermind.notation.codes import spell_code
from mastermind.notation.sentences import write_sentence
from mastermind.reasoning.puzzles import Puzzle
from mastermind.reasoning.wording import sentence_for
from mastermind.text.formats import to_json


def condition_text(given: Given, board: Board) -> str:
    """In English, or as its fact where it has no sentence."""
    words = sentence_for(given, board)
    return f"{words[0].upper()}{words[1:]}." if words else f"{given.text}."


def puzzle_text(puzzle: Puzzle, name: str, words: bool, answer: bool) -> str:
    problem, board = puzzle.problem, puzzle.problem.board
    if not words:
        return transcript(with_room(problem, 1), puzzle.answer if answer else None, name).rstrip()
    lines = [f"Board: {board}.", *(condition_text(given, board) for given in problem.givens)]
    lines += [
        f"{spell_code(guess, board)} - {write_sentence(score, board)}" for guess, score in problem.turns
    ]
    if answer:
        lines.append(f"Answer: {spell_code(puzzle.answer, board)}")
    return "\n".join(lines)


def puzzle_json(
    puzzle: Puzzle, name: str, seed: int, difficulty: str | None, words: bool, answer: bool
) -> str:
    problem = with_room(puzzle.problem, 1)
    game = game_fields(problem, puzzle.answer if answer else None, name)
    game |= {"seed": seed, "difficulty": difficulty}
    for fields, turn in zip(game["turns"], problem.turns if words else ()):
        fields["words"] = write_sentence(turn.score, problem.board)
    return to_json(game)
