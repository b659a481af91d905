from prism.cli.output import JsonFlag, say, say_json
from prism.coach.manners import Manners
from prism.paths import load_paths, settle_paths
from prism.views.document import as_text
from prism.views.mute import mute, tip_states


def command(*codes: str, undo: bool = False, json: JsonFlag = False) -> None:
    """Silence a tip.

    Parameters
    ----------
    codes
        The tips, by the code at the end of their line. Without any, all are listed.
    undo
        Bring them back, from a mute or a rest.
    """
    manners = Manners((settle_paths() if codes else load_paths()).manners_file)
    document = mute(manners, list(codes), undo=undo)
    if json:
        say_json({"tips": tip_states(manners)})
    else:
        say(as_text(document))
