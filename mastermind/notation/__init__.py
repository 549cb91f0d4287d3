"""How people write codes, scores, boards and Prolog terms: text in, values out, and back."""
