"""The sizes past which Prism refuses input. Each is well above real use."""

MEGABYTE = 1024 * 1024

PROMPT_BYTES = 4 * MEGABYTE
"""A prompt given to the hook or the advisor."""

FILE_BYTES = 1 * MEGABYTE
"""A file given to `prism analyze` or `prism optimize`."""

TRANSCRIPT_LINE_BYTES = 32 * MEGABYTE
"""One line of a transcript."""

PROJECT_FILES = 200_000
"""Files in one project's index."""
