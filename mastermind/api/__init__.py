"""The Python API, whose names `import mastermind` gives."""
