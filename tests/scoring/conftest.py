import pytest

from prism import coach
from prism.scoring import score_session
from prism.transcript import read_session


@pytest.fixture
def score(tmp_path):
    def run(transcript, has_claude_md=False):
        session = read_session(transcript.write(tmp_path))
        return score_session(session, coach.replay(session), has_claude_md)

    return run
