"""The grammar of side conditions in English. Each rule has its words, their rewordings and their Prolog.

A sentence is first put into `plain_words`, and then matched against the rules for `sentences` and for their
`parts`. `goals` builds the longer Prolog. `notation/conditions.py` reads and writes by these rules.
"""

from mastermind.notation.grammar.parts import PARTS
from mastermind.notation.grammar.production import Production
from mastermind.notation.grammar.sentences import SENTENCES

GRAMMAR: dict[str, list[Production]] = {**PARTS, "sentence": SENTENCES}
