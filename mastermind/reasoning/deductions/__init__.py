"""Worked solutions, in the manner of Bogaerts, Gamba and Guns (arXiv 2303.11712).

`chain` finds small steps from `facts` to facts, `voice` and `arguments` put them in words,
and `solution` is the whole.
"""
