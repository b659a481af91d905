import sys

from prism.cli.output import JsonFlag, say, say_steps
from prism.cli.terminal import confirm
from prism.coach.advisor import advise
from prism.coach.conversation import Conversation
from prism.config import load_settings
from prism.setup.install import install
from prism.views.advisor import advice_view
from prism.views.document import as_text

_SAMPLE = "make it better"


def command(*, no_llm: bool = False, json: JsonFlag = False) -> None:
    """Register the plugin and start the daemon. Run it again to upgrade or repair.

    Parameters
    ----------
    no_llm
        Send no transcript to a model, even if ANTHROPIC_API_KEY is set.
    """
    say_steps(install(use_model=not no_llm, ask=confirm if sys.stdin and sys.stdin.isatty() else None), as_json=json)
    if not json:
        say(f"\nTo check a draft in Claude Code, try:  /prism:advisor {_SAMPLE}\n")
        settings = load_settings()
        say(as_text(advice_view(advise(_SAMPLE, Conversation(use_model=settings.coach_model), settings))))
        say("\nStart with /prism:score, which shows what you have spent and what is most worth changing.")
