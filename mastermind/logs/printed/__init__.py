"""Games as programs print them and people type them. `log` is the way in.

`shapes` cuts a sample of lines into tokens, and `slots` finds what varies in them. From those, `inference`
or `examples` writes `patterns`. The one `reader` applies patterns, whoever wrote them. What they do not take
is one of the known `statements`, or else `leftovers` and `suspects` decide whether it is a cause for doubt.
"""
