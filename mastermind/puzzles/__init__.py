"""Worked solutions, by the techniques that people use.

Steps are ranked by what they cost a reader, as in Demystify (arXiv 2104.15040).

A *fact* is what a solver writes down, such as "5 is out", and the *grid* holds those found so far. A
*deduction* draws new facts from some premises by one of the `techniques`, by a sum of `equations`, or by the
`ways` to meet a side condition. `chain` chooses one deduction after another, `trimming` drops what the answer
does not need, and `step_text` puts each into words. `prover` then has an engine prove every step.
"""
