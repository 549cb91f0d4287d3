"""Worked solutions, as text and as JSON."""

from typing import Any

from mastermind.errors import printable
from mastermind.game import Board
from mastermind.notation.codes import spell_code
from mastermind.reasoning.deductions.solution import Solution, Step, known_after
from mastermind.text.knowledge import draw_knowledge
from mastermind.text.style import Style


def solution_fields(solution: Solution) -> dict[str, Any]:
    steps = [_step_fields(step) for step in solution.steps]
    return {
        "steps": steps,
        "code": solution.code,
        "difficulty": solution.difficulty,
        "whole": solution.is_whole,
    }


def _step_fields(step: Step) -> dict[str, Any]:
    fields = step._asdict() | {"facts": [fact._asdict() for fact in step.facts]}
    for fact in fields["facts"]:
        if "position" in fact:
            fact["position"] += 1
    return {name: value for name, value in fields.items() if name != "contradiction" or value}


def solution_text(style: Style, board: Board, solution: Solution, only: int | None = None) -> str:
    """All the steps and their outcome; or `only` the one of this number, with the outcome after the last."""
    steps = list(enumerate(solution.steps, 1))
    shown = steps if only is None else steps[only - 1 : only]
    lines = [
        style.wrap(f"{style.bold(f'Step {number}.')} {printable(step.text)}", " " * 8)
        for number, step in shown
    ]
    if style.terminal and shown and not solution.is_contradictory:
        lines += ["", draw_knowledge(style, board, known_after(board, solution.steps[:only])), ""]
    if only is None or not shown:
        lines.append(style.wrap(outcome_of(board, solution)))
    return "\n".join(lines)


def outcome_of(board: Board, solution: Solution) -> str:
    if not solution.is_whole:
        return "Time ran out here, so there may be more steps; --time-limit allows more."
    if solution.is_contradictory:
        return "No code fits these clues."
    if solution.code:
        return f"The code is {spell_code(solution.code, board)}. Difficulty: {solution.difficulty}."
    return f"Nothing{' more' if solution.steps else ''} follows for certain: several codes fit."
