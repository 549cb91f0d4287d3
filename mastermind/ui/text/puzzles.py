"""A puzzle as facts, as sentences or as JSON. `check` and `solve` read all three back."""

from mastermind.logs.writer import game_fields, transcript, with_room
from mastermind.notation.boards import write_statement
from mastermind.notation.codes import show_code
from mastermind.notation.sentences import write_sentence
from mastermind.reasoning.puzzles import Puzzle
from mastermind.ui.text.formats import to_json


def puzzle_text(puzzle: Puzzle, seed: int, words: bool, answer: bool) -> str:
    problem = with_room(puzzle.problem, 1)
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
    problem = with_room(puzzle.problem, 1)
    game = game_fields(problem, puzzle.answer if answer else None, f"puzzle {seed}")
    game["seed"] = seed
    for fields, turn in zip(game["turns"], problem.turns if words else ()):
        fields["words"] = write_sentence(turn.score, problem.board)
    return to_json(game)
