"""Results as text, Markdown and HTML, for the CLI and the daemon alike."""
