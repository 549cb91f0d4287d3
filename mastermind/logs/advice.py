"""How to go on from a file that was not read: what has been found to help, and then what always works."""

import shlex
from collections.abc import Iterator, Sequence

from mastermind.errors import printable
from mastermind.game.codelist import spelt
from mastermind.logs.checksum import Proof, proof_of
from mastermind.logs.doubts import Doubts, doubt_lines, margin_row
from mastermind.logs.games import RecordedGame, lone_game
from mastermind.logs.options import GameOptions, ReadOptions, User
from mastermind.logs.printed.lessons import Lessons, Question
from mastermind.logs.records import DOUBT_UNLESS_CODE_IS_KNOWN
from mastermind.notation.codes import Written, is_among, spell_out
from mastermind.notation.mentions import codes_in
from mastermind.notation.scores import read_score

PLAIN_WAY = (
    "What always works is one turn to a line, as `519 1 0`: the guess, then its exact and near matches."
)


def advice_on_no_game(lessons: Lessons, options: ReadOptions) -> str:
    """What to try for a file in which no turn was found."""
    doubts = lessons.remaining_doubts
    lines = doubt_lines(doubts, len(doubts)) if doubts else []
    return "\n".join([*lines, *_suggest_examples(lessons, options), PLAIN_WAY])


def advice_on_doubts(doubts: Doubts, lessons: Lessons, options: ReadOptions) -> str:
    """What to try for a file whose reading is not certain."""
    lines = []
    if doubts.counts[DOUBT_UNLESS_CODE_IS_KNOWN]:
        lines.append(
            "Unread text may be a clue, a board or a legend, and no win or secret shows that it is not."
        )
    lines += _suggest_examples(lessons, options)
    lines += _suggest_swap(doubts, options)
    lines += _suggest_secret(doubts, lessons, options)
    if doubts.are_turns_possible:
        lines.append("If the turns are right, and the lines in doubt change nothing, go on with:")
        lines.append(f"  {accepting(options, options.command)}")
    return "\n".join([*lines, PLAIN_WAY])


def accepting(options: ReadOptions, command: str) -> str:
    """Adds "accept the reading" to the text of a command.

    For a caller in Python, the text is a list of arguments and not a command line.
    """
    is_called_from_python = not options.command
    if is_called_from_python:
        return f"{command}, accept_reading=True" if command else "accept_reading=True"
    return command if options.accepts_reading else f"{command} --accept-reading"


def with_examples(options: ReadOptions, examples: Sequence[str]) -> str:
    """How to pass these examples next time: as a whole command line, or to a Python caller as
    `examples=[...]`.
    """
    if not options.command:
        return f"examples={[*options.examples, *map(printable, examples)]}"
    return " ".join([options.command, *(f"--example {shlex.quote(printable(text))}" for text in examples)])


def ask_for_example(question: Question, user: User) -> str | None:
    """Asks the user for a turn's score, and returns it as an example such as `1123 0 2`; None
    if they pass.
    """
    user.say(margin_row(question.line, printable(question.text)))
    wanted = "exact matches, as 1" if question.has_one_number else "exact and near matches, as 1 0"
    pegs = len(spell_out(question.guess))
    while answer := user.ask(f"Its {wanted} (Enter if it has no score): ").strip():
        score = read_score(answer)
        if score and score.exact is not None:
            numbers = [number for number in score.numbers if number is not None]
            if max(numbers) <= pegs:
                return " ".join([_as_typed(question.guess), *map(str, numbers)])
        user.say(f"A score has numbers from 0 to {pegs}.")
    return None


def _as_typed(code: Written) -> str:
    """A code as one would type it in a flag: 1123, or red,green,blue."""
    return spelt(spell_out(code))


def _suggest_examples(lessons: Lessons, options: ReadOptions) -> Iterator[str]:
    """Lists the turns whose score is not known, and a command with an --example to fill in for each."""
    if not (questions := lessons.questions):
        return
    yield f"The score of {'this turn' if len(questions) == 1 else 'each of these turns'} is not known:"
    examples = []
    for question in questions:
        yield margin_row(question.line, printable(question.text)[:200])
        examples.append(f"{_as_typed(question.guess)} {'EXACT' if question.has_one_number else 'EXACT NEAR'}")
    if lessons.remaining_doubts:
        yield "Tell it in numbers. If the other lines in doubt change nothing, that is:"
        yield f"  {accepting(options, with_examples(options, examples))}"
    else:
        yield "Tell it in numbers, and its like will be read too:"
        yield f"  {with_examples(options, examples)}"


def _suggest_swap(doubts: Doubts, options: ReadOptions) -> Iterator[str]:
    """Suggests --swap-scores, if only then every score agrees with its game's code."""
    as_read, swapped = options.for_games, options.for_games._replace(swap_scores=True)
    if options.command and not _all_scores_agree(doubts, as_read) and _all_scores_agree(doubts, swapped):
        yield "Every score agrees with the code if the near matches come first. If they do, go on with:"
        yield f"  {options.command} --swap-scores"


def _all_scores_agree(doubts: Doubts, options: GameOptions) -> bool:
    """Whether, under these options, every score of a file's first games agrees with its game's secret or
    winning guess.
    """
    games = (lone_game(record, file="", options=options) for record in doubts.games)
    return all(not game.malformed and proof_of(game) == Proof.ALL_SCORES_AGREE for game in games)


def _suggest_secret(doubts: Doubts, lessons: Lessons, options: ReadOptions) -> Iterator[str]:
    """Suggests --secret where that may settle the doubts.

    The file must hold one game with no win and no secret, and its unread text exactly one code that was not
    played.
    """
    game = lone_game(doubts.games[0], "", options.for_games)
    is_readable_and_open = not (game.malformed or game.secret or any(turn.wins for turn in game.turns))
    if not (options.takes_secret and is_readable_and_open and len(doubts.games) == 1):
        return
    codes = _unplayed_codes(game, lessons.questions)
    if len(codes) != 1:
        return
    flag = f"--secret {shlex.quote(codes[0])}"
    settles_every_doubt = all(diagnostic.code == DOUBT_UNLESS_CODE_IS_KNOWN for diagnostic in doubts.found)
    if settles_every_doubt:
        yield f"If {codes[0]} is the secret, go on with:"
        yield f"  {options.command} {flag}"
    else:
        yield f"If {codes[0]} is the secret, add {flag}."


def _unplayed_codes(game: RecordedGame, questions: Sequence[Question]) -> list[str]:
    """The codes that are no guess, among a game's skipped lines and the line of its first turn."""
    lines = list(game.skipped)
    if game.layout and game.layout.first:
        lines.append(game.layout.first)
    guesses = [turn.guess for turn in game.turns] + [question.guess for question in questions]
    codes = {code for _, text in lines for code in codes_in(text, game.board)}
    return [_as_typed(code) for code in codes if not is_among(code, guesses)]
