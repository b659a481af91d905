"""Putting Prism on a machine, checking it, and taking it off again."""
