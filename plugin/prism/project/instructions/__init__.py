"""The instruction files that Claude Code loads for a folder, and what they say that is no longer so."""
