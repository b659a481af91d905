"""Claude Code's transcripts as typed events and turns."""
