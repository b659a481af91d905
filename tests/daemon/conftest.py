import pytest

from prism.setup import daemon
from support.hook import Chat


@pytest.fixture
def chat(home, paths):
    """A conversation, with the daemon running."""
    daemon.start(paths)
    return Chat(home)
