"""Result values as self-contained pages: no scripts, and nothing from the network."""
