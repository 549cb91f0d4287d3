"""Each report, with its text, JSON and CSV."""
