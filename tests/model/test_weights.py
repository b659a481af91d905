from concurrent.futures import ThreadPoolExecutor

import pytest

from prism.coach.model.runtime import WEIGHTS, Model, load
from prism.coach.model.scene import Scene
from prism.limits import MEGABYTE
from prism.transcript.events import Prompt, Reply

ASKED = Prompt(text="the login doesn't work")


def test_the_shipped_files_are_within_their_limit():
    assert 0 < sum(file.stat().st_size for file in WEIGHTS.iterdir()) <= 38 * MEGABYTE


def test_the_same_input_gives_the_same_opinion_alone_and_among_others():
    reader, scene = load(), Scene()
    others = [Prompt(text=f"rename field {number}") for number in range(6)]
    with ThreadPoolExecutor(3) as pool:
        *_, among_others = pool.map(lambda prompt: reader.read(prompt, scene), [*others, ASKED])
    assert among_others == Model(WEIGHTS).read(ASKED, scene)


@pytest.mark.parametrize("typed", ["the login doesn’t work", "\ufeffthe login doesn't work\r\n"])
def test_what_an_editor_adds_changes_nothing(typed):
    assert load().read(Prompt(text=typed), Scene()) == load().read(ASKED, Scene())


def test_the_agents_message_counts():
    offer = Scene().after(Prompt(text="why is it slow")).after(Reply("An index is missing. Shall I add it?"))
    alone, answering = (load().read(Prompt(text="fix it"), scene) for scene in (Scene(), offer))
    assert answering.weak < 0.5 < alone.weak
