"""Numba kernels for whole trees and for optimal search. Nothing else imports Numba.

Most positions hold few secrets and many guesses, so the kernels score one secret against 64 guesses at once.
"""
