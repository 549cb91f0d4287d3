"""The one table of operators, for the reader and the writer: SWI-Prolog's, with clpfd's."""

from typing import NamedTuple

_TABLE = r"""
1200 xfx :- --> =>
1200 fx  :- ?-
1150 fx  dynamic discontiguous initialization multifile table
1100 xfy ;
1050 xfy -> *->
1000 xfy ,
 900 fy  \+
 760 yfx #<==>
 750 xfy #==>
 750 yfx #<==
 740 yfx #\/
 730 yfx #\
 720 yfx #/\
 710 fy  #\
 700 xfx = \= == \== @< @> @=< @>= =.. =@= \=@= is =:= =\= < > =< >= in ins #= #\= #< #> #=< #>=
 600 xfy :
 500 yfx + - /\ \/
 450 xfx ..
 400 yfx * / // mod rem div xor << >>
 200 xfx **
 200 xfy ^
 200 fy  - + \
"""


class Operator(NamedTuple):
    """Its priority, and the highest that the operand on each side may have."""

    priority: int
    left: int
    right: int


def _operators(*kinds: str) -> dict[str, Operator]:
    found: dict[str, Operator] = {}
    for number, kind, *names in map(str.split, _TABLE.strip().splitlines()):
        priority = int(number)
        left, right = (priority if side == "y" else priority - 1 for side in (kind[0], kind[-1]))
        if kind in kinds:
            found |= dict.fromkeys(names, Operator(priority, left, right))
    return found


INFIX = _operators("xfx", "xfy", "yfx")
PREFIX = _operators("fx", "fy")
SYMBOLS = r"[-+*/\\^<>=~:.?@#&$]+"
WORD = r"(?:\w|[^\x00-\x7f\s])+"  # an emoji is a letter
