"""Games as programs print them and people type them.

`codes` finds what may be a code, `shapes` cuts a line around it, `turns` pairs each guess with its score,
`echoes` drops what is printed twice, and `learning` picks the form of code under which all that works best.
"""
