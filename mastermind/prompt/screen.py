"""Everything that a prompt prints: the events of play, and the answers to questions."""

from mastermind.errors import InputError, printable
from mastermind.logs.games import RecordedGame
from mastermind.model.problem import Problem
from mastermind.notation.boards import write_statement
from mastermind.notation.codes import show_code
from mastermind.notation.words import plural
from mastermind.prompt.console import Console
from mastermind.prompt.events import (
    Changed,
    Clash,
    Ended,
    Event,
    Explained,
    Guessed,
    Loaded,
    Outlook,
    Revealed,
)
from mastermind.prompt.prompts import offer_text, offers_by_key
from mastermind.prompt.state import State
from mastermind.reports.contradiction import Contradiction
from mastermind.reports.diagnostics import advice, clash_rows, given_rows, help_lines, reading_notes
from mastermind.reports.pegboard import draw_board, score_line, turn_line
from mastermind.reports.puzzles import condition_text, solution_text, write_sentence

_LINES_OF_CODES = 10


class Screen:
    def __init__(self, console: Console, state: State, status: list[str]) -> None:
        """On a live console the board is drawn with the prompt, and the lines of `status` under it."""
        self._is_live, self._status = (
            console.is_live and state.role != "toplevel" and not state.is_puzzle,
            status,
        )
        self._state, self._board, self._turns = state, state.board, state.problem.turns
        self._style, self._say, self._show = console.style, console.say, console.show

    def tell(self, event: Event) -> None:
        style, say, board = self._style, self._say, self._board
        match event:
            case str():
                say(event, "  ")
            case Changed(before):
                self._change(before)
            case Loaded(game):
                for line in reading_notes(game):
                    say(line, "  ")
                say(f"Loaded {plural(len(game.turns), 'turn')}.")
                if self._state.role == "toplevel":
                    say("To play on, hint. gives a guess and turn(Guess,Score). adds it.")
            case Clash(contradiction, is_brief) if contradiction:
                self._clash(contradiction, is_brief)
            case Clash(_, is_brief):
                self._offers(is_brief)
            case Explained(solution, only):
                has_grid = not self._state.is_puzzle  # it would push the clues off the screen
                self._show(solution_text(style, board, solution, only, has_grid))
            case Outlook():
                self._outlook(event)
            case Guessed(code, by_user=True):
                self._status.clear()
                self._report(f"What did {style.code(board, code)} score?")
            case Guessed(code):
                self._report(f"Guess {len(self._turns) + 1}: {style.code(board, code)}")
            case Ended(outcome):
                if self._is_live and self._turns:
                    self.draw()
                if outcome:
                    self._show(style.bold(outcome))
            case Revealed(secret):
                self._show(f"Secret: {style.code(board, secret)}")

    def _report(self, text: str, indent: str = "") -> None:
        """What is true only until the next turn."""
        if self._is_live:
            self._status.append(self._style.wrap(text, indent))
        else:
            self._say(text, indent)

    def _rules(self, heading: str) -> None:
        self._say(f"{heading}: {write_statement(self._board)}.", "  ")

    def rules(self) -> None:
        state, board, say = self._state, self._board, self._say
        if state.is_puzzle:
            say(f"Crack the code: {board.describe(['pegs', 'colors', 'repeats'])}.")
            return
        self._rules("Rules")
        say(f"A score is {board.rule.meaning}.")
        if state.stones:
            say("A large green stone is an exact match, a small yellow one a near match.")

    def codes(self) -> None:
        """The codes that are left, or a screenful of them."""
        position, style = self._state.position(), self._style
        width = len(show_code((max(self._board.colors, key=len),) * self._board.pegs)) + 1
        shown = sorted(position.codes, key=self._board.places)[
            : _LINES_OF_CODES * max(min(style.width, 80) // width, 1)
        ]
        self._show(
            style._replace(terminal=True).wrap(" ".join(style.code(self._board, code) for code in shown))
        )
        left = position.count
        more = "" if left.exact and left.value == len(shown) else f"; these are {len(shown)} of them"
        self._say(f"{plural(left.value, 'code')} left{more}." if left.exact else f"Codes left: {left}{more}.")

    def welcome(self) -> None:
        state, board, say = self._state, self._board, self._say
        if state.role == "toplevel":
            say(f"{self._style.bold('Mastermind')}, as constraints.")
            say("At the ?- prompt, type start. to play, help. for the queries, or halt. to leave.")
            return
        self.rules()
        if state.is_puzzle:
            say("One code fits these clues. Type it; hint. gives the next step, and quit. gives up.")
            return
        if state.intro:
            say(state.intro)
        if state.coach:
            say("The coach questions a guess that cannot win. Enter it again to play it anyway.")
        if self._is_live and state.role == "codemaker":
            say("Think of a code, and score each guess.")
        if self._is_live:  # the prompt says the rest
            return
        score = "2 green 1 yellow" if state.stones else "(1,0)" if board.rule.second else "1"
        step = 2 if board.repeats else 1
        guess = tuple(board.colors[index // step % len(board.colors)] for index in range(board.pegs))
        instructions = {
            "codebreaker": f"Type a guess, such as {show_code(board.listed[0] if board.codes else guess)}",
            "codemaker": f"Think of a code, and score each guess like this: {score}",
            "assistant": f"Type the suggestion's score, such as {score}, or your own guess and its score",
        }
        say(instructions[state.role])
        first = ("hint.", "a good guess") if state.role == "codebreaker" else ("undo.", "take back")
        keys = (first, ("quit.", "give up"), ("help.", "all queries"))
        say("   ".join(f"{self._style.bold(word)} ({meaning})" for word, meaning in keys))

    def draw(self) -> None:
        if self._state.is_puzzle:
            for number, (guess, score) in enumerate(self._turns, 1):
                words = write_sentence(score, self._board)
                self._say(
                    f"Clue {number}: {self._style.code(self._board, guess)} {words}",
                    "        ",
                )
            for number, given in enumerate(self._state.problem.givens, 1):
                self._say(f"Condition {number}: {printable(condition_text(given, self._board))}", "  ")
            return
        self._show(draw_board(self._style, self._board, self._turns, self._state.stones))
        for number, given in enumerate(self._state.problem.givens, 1):
            self._say(f"Given {number}: {printable(given.text)}", "  ")

    def review(self) -> None:
        from mastermind.reports.review import review_game
        from mastermind.reports.review_text import review_text

        state = self._state
        if not self._turns:
            raise InputError("there is no turn to review")
        game = RecordedGame("", "", self._board, list(self._turns), givens=state.problem.givens)
        self._show(review_text(self._style, review_game(game, state.rng(), state.solver)))

    def _change(self, before: Problem | None) -> None:
        state, style, board, turns = self._state, self._style, self._board, self._turns
        if before and before.board != board:
            self._rules("Board")
        self._status.clear()
        if state.role == "toplevel" or self._is_live or (state.is_puzzle and before):
            return
        if not (before and turns and before.after(turns[-1]) == state.problem) or style.terminal:
            if before or state.problem.clues:
                self.draw()
        elif state.role == "codebreaker":
            score = score_line(style, board, turns[-1].score, state.stones)
            self._show(f"Score {len(turns)}: {score} for {show_code(turns[-1].guess)}")
        else:
            self._show(turn_line(style, board, len(turns), turns[-1], state.stones))

    def _outlook(self, outlook: Outlook) -> None:
        if outlook.left.exact:
            codes = " ".join(self._style.code(self._board, code) for code in outlook.codes)
            self._report(f"{plural(outlook.left.value, 'code')} left{f': {codes}' if codes else '.'}", "  ")
        elif outlook.left.estimate:
            self._report(f"Codes left: {outlook.left}; an estimate: {outlook.left.estimate}.")
        else:
            self._report(
                f"The codes left could not be counted{f': {outlook.left}' if outlook.left.value else ''}."
            )
        verdicts = {True: "is certain", False: "is not certain", None: "is not known to be certain"}
        self._report(f"A win within the {plural(outlook.rows, 'row')} left {verdicts[outlook.certain]}.")

    def _clash(self, found: Contradiction, is_brief: bool) -> None:
        style, say, problem = self._style, self._say, self._state.problem
        groups = (("turn", found.turns), ("given", found.givens))
        subject = " and ".join(
            f"{noun if len(numbers) == 1 else noun + 's'} {', '.join(map(str, numbers))}"
            for noun, numbers in groups
            if numbers
        )
        cannot = {1: "cannot", 2: "cannot both"}.get(len(found.turns) + len(found.givens), "cannot all")
        clash = f"{subject} {cannot} be right" if subject else "no code fits"
        say(f"{style.label('error', 'Contradiction')}: {clash}.", "  ")
        for row in (
            *clash_rows(style, self._board, self._turns, found.turns),
            *given_rows(problem.givens, found.givens),
        ):
            self._show(row)
        if found.reason:
            say(f"   = {found.reason}", "     ")
        repairs, variants = (
            ([], []) if is_brief or self._state.known_secret else (found.repairs, found.variants)
        )
        for line in help_lines(style, advice(repairs, found.fewest_changes, [v.flags for v in variants])):
            self._show(line)
        if found.unfinished:
            say("   = time ran out before all was known; why. searches for longer", "     ")
        self._offers(is_brief)
        if self._state.offers and self._state.role == "codemaker" and not self._state.known_secret:
            say("Or tell your code with secret(Code). to see which score was wrong.")

    def _offers(self, is_brief: bool) -> None:
        if self._state.offers:
            self._say(
                "Enter one of these, or why. for more:" if is_brief else "Enter one of these, or a query:"
            )
        for key, offer in offers_by_key(self._state).items():
            self._say(f"  {self._style.bold(key)}  {offer_text(offer, is_brief)}", "     ")
