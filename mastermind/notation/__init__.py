"""How people write codes, scores, boards and names: text in, values out, and back."""
