"""Grading a whole game, by playing it on a terminal.

A `trial` finds how a guess is typed and a reply is read. Then games are played to win (`playing`),
`endings` learns how a win and a loss look, and `judging` finds the replies that no secret gives.
"""
