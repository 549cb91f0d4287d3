"""All that Numba compiles: kernels for whole trees and for optimal search.

Most positions hold few secrets and many guesses, so the kernels score one secret against 64 guesses at once.
"""
