"""Recorded games judged and reviewed, one by one and in batches."""
