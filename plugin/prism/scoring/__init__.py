"""A session's ten metrics, anti-patterns, adjustments and notes."""
