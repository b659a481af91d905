"""What a command does, for the CLI and the daemon alike."""
