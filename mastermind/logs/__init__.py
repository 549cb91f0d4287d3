"""Files in, games out: one small reader for each layout, and one writer."""
