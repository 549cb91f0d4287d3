"""Files with a structure of their own. Each reader yields events."""
