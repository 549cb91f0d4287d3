"""The Prolog-style toplevel, the menu, the two roles and the assistant."""
