from functools import reduce

from prism.coach.model.scene import Scene
from prism.transcript.events import Compaction, Edit, Interrupt, Prompt, Reply, ToolCall, Usage


def after(*events):
    return reduce(Scene.after, events, Scene())


def test_a_scene_holds_what_the_agent_did_since_the_last_prompt():
    turn = (Prompt(text="add a footer"), ToolCall("Edit"), Edit("a.css"), Reply("Done.\n"), Reply(" "), Interrupt())
    assert after(*turn, Usage()) == Scene(("add a footer",), "Done.", worked=True, edited=True, interrupted=True)
    assert after(*turn, Prompt(text="darker")) == Scene(("darker", "add a footer"))


def test_clearing_empties_the_scene_and_compacting_does_not():
    turn = (Prompt(text="add a footer"), Reply("Done."))
    assert after(*turn, Compaction(cleared=True)) == Scene()
    assert after(*turn, Compaction()) == after(*turn)


def test_a_scene_stays_small():
    scene = after(*[Prompt(text="a" * 100_000)] * 50, Reply("b" * 100_000 + " Shall I?"))
    assert sum(map(len, (*scene.prompts, scene.agent))) <= 2000
    assert scene.agent.endswith("Shall I?")
