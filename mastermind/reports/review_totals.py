"""The totals of a run of `review`."""

from collections import Counter, defaultdict
from random import Random

from mastermind import limits
from mastermind.game import Board
from mastermind.logs.games import RecordedGame
from mastermind.reports.groups import CHARTED_TURNS, ReviewGroup, group_of
from mastermind.reports.review import Review, best_play


class ReviewTotals:
    """The reviews so far, in groups by `key`: "file", "folder" or a label."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.groups = defaultdict[str, ReviewGroup](ReviewGroup)
        self.first_reviews: list[Review] = []  # as many as a page lists
        self.assumed = Counter[tuple[Board, tuple[str, ...]]]()  # games, by board and its assumed parts
        self.games = self.malformed = 0

    def add(self, game: RecordedGame, review: Review) -> None:
        """Counts a game in its group. Of one that could not be read, nothing else is kept."""
        group = self.groups[group_of(game, self.key)]
        self.games += 1
        if game.malformed:
            self.malformed += 1
            group.malformed += 1
            return
        group.add(review)
        if game.assumed:
            self.assumed[game.board, game.assumed] += 1
        if len(self.first_reviews) < limits.PAGE_GAMES:
            self.first_reviews.append(review)

    def curve_of_best_play(self, rng: Random) -> list[float]:
        """The codes that best play leaves after each turn on the commonest board, for a chart."""
        boards = sum((group.boards for group in self.groups.values()), Counter[Board]())
        if not boards:
            return []
        [(board, _)] = boards.most_common(1)
        return best_play(board, CHARTED_TURNS, rng)
