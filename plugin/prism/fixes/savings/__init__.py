"""Changes to Claude Code's settings that would have saved money, and what they really saved."""
