"""Failures that are the user's to mend. Each message names the cause and, where there is one, the remedy."""


class PrismError(Exception):
    """Shown as one message, with no traceback."""


class InputError(PrismError):
    """A prompt, file or argument that cannot be used."""


class LimitError(InputError):
    """Input past one of the limits in `prism.limits`."""


class SettingsError(PrismError):
    """A settings file or `PRISM_` variable that cannot be used."""


class DatabaseError(PrismError):
    """A database that cannot be started, reached or used."""


class SetupError(PrismError):
    """An installation, folder or daemon that is not as Prism needs it."""
