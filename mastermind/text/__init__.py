"""Result values as text, JSON and CSV. The only place that knows colours and widths."""
