"""What the searches of a run cost, for --stats."""

from collections.abc import Iterator, Sequence

from mastermind.model.engine import Run
from mastermind.notation.words import plural


def costs_text(runs: Sequence[Run]) -> Iterator[str]:
    """A line for each engine that ran, with its largest model."""
    for engine in dict.fromkeys(run.engine for run in runs):
        own = [run for run in runs if run.engine == engine]
        largest = max((run.size for run in own), key=lambda size: sum(size.values()))
        size = ", ".join(plural(count, what.removesuffix("s")) for what, count in largest.items())
        branches, conflicts = sum(run.branches for run in own), sum(run.conflicts for run in own)
        cost = f"{sum(run.seconds for run in own):.3f} s, {branches:,} branches, {conflicts:,} conflicts"
        yield f"Engine {engine}: {plural(len(own), 'search')}; model of {size}; {cost}."
    if not runs:
        yield "Engine none: no search was needed, so 0 branches and 0 conflicts."
