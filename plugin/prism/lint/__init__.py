"""The rules that judge a prompt's text, and the score they add up to."""

from prism.lint.analysis import Analysis, analyze
from prism.lint.findings import Finding

__all__ = ["Analysis", "Finding", "analyze"]
