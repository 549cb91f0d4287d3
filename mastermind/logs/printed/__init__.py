"""Games as programs print them and people type them.

The `guesser` only proposes `patterns`. The `reader` applies patterns, whoever wrote them, and looks for
`statements` in the lines between. The `audit` holds that reading against all that was left unread, and
`trials` keeps the proposal that balances. `marks` finds the codes in a line, `echoes` drops turns that are
printed twice, and `headers` doubts a table whose columns are unknown.
"""
