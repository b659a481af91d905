import pytest

from prism.coach.conversation import replay
from prism.scoring.heuristic import score_session
from prism.transcript.reader import read_session


@pytest.fixture
def score(tmp_path):
    def run(transcript, has_claude_md=False):
        session = read_session(transcript.write(tmp_path))
        return score_session(session, replay(session), has_claude_md)

    return run
