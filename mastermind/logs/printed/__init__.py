"""Games as programs print them and people type them. `log` is the way in.

`shapes` cuts a sample of lines into tokens, and `slots` finds what varies in them. From those, `inference`
or `examples` writes `templates`. The one `reader` applies templates, whoever wrote them. What they do not
take is one of the known `statements`, or else is `unread`, and is doubted by what it could change.

In `Try 2: 1123 -> 0 black, 2 white`:

- the *form* of the code is four digits, and its *spelling* adds that they are joined;
- the *shape* is the line with its values taken out: `try <number> : <code> - > <words>`;
- a *slot* is one place of a shape, with the values that it has in all lines of that shape;
- the *template* gives the slots their roles: `Try {turn:d}: {guess:4digits} -> {score:words}`;
- the *head* is the line up to its guess: `Try 2: 1123`.

A *reading* is the set of templates for one log, and a *gap* is the lines between two of its turns.
"""
