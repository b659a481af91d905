from prism.actions.mute import mute, tip_states
from prism.actions.options import Unmuting
from prism.cli.output import JsonFlag, say, say_json
from prism.coach.muting import Muting
from prism.paths import load_paths, settle_paths
from prism.views.document import as_text


def command(*codes: str, options: Unmuting = Unmuting(), json: JsonFlag = False) -> None:
    """Silence a tip.

    Parameters
    ----------
    codes
        The tips, by the code at the end of their line. Without any, all are listed.
    """
    muting = Muting((settle_paths() if codes else load_paths()).muting_file)
    document = mute(muting, list(codes), undo=options.undo)
    if json:
        say_json({"tips": tip_states(muting)})
    else:
        say(as_text(document))
