"""What Prism knows of a project: its identity, its files and what they hold, its languages and its commands."""
