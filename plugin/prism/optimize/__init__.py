"""Rewrites of a prompt, each checked to have lost nothing."""

from prism.optimize.selection import optimize as optimize  # docs/python.md names it
