"""What to guess next. Play runs on NumPy, which starts at once; whole trees and searches run on kernels/."""
