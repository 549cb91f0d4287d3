"""The step that both beam searches share."""

import numpy as np
from numpy.typing import NDArray

from mastermind.model.arrays import Numbers

Odds = NDArray[np.float64]

_SPAN = 20  # in log-odds, from the likeliest that is kept to the last


def likeliest(worth: Odds, most: int) -> tuple[Numbers, Numbers]:
    """The rows and columns of the highest of these log-chances, in no order."""
    kept = np.flatnonzero(worth > worth.max(initial=-np.inf) - _SPAN)
    if len(kept) > most:
        kept = kept[np.argpartition(worth.take(kept), -most)[-most:]]
    return np.divmod(kept, worth.shape[1])
