"""Worked solutions, by the techniques that people use.

Steps are ranked by what they cost a reader, as in Demystify (arXiv 2104.15040).

`grid` is what has been written down, `techniques` and `equations` draw conclusions from it, `chain` chooses
among them, and `telling` puts each into words. `prover` then has an engine prove every step.
"""
