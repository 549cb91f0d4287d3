"""All that Numba compiles: kernels for whole trees and for optimal search.

Most positions hold few secrets and many guesses, so SIMD code scores one secret against 64 guesses at once.
"""
