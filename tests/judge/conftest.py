import pytest

from prism.coach.conversation import replay
from prism.judge import judge
from prism.transcript.reader import read_session
from support.transcripts import Transcript


@pytest.fixture
def ask(tmp_path):
    """Has the judge score a transcript: by default two turns that change a file and ask for no check."""

    def run(settings, made=None, has_claude_md=False):
        made = made or Transcript().user("Round totals half up in cart.py").edit().reply().user("commit it").reply()
        session = read_session(made.write(tmp_path))
        return judge(session, replay(session), has_claude_md, settings)

    return run
