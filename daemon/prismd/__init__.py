"""The daemon that answers the hook, and the worker that scores sessions."""
