from prism.cli.output import JsonFlag, say_steps
from prism.setup.install import uninstall


def command(*, purge: bool = False, json: JsonFlag = False) -> None:
    """Remove the plugin and stop everything.

    Parameters
    ----------
    purge
        Also delete your scores and settings.
    """
    say_steps(uninstall(purge=purge), as_json=json)
