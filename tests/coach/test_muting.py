import json

import pytest

from prism.coach.conversation import Conversation
from prism.coach.muting import REST_SECONDS, Muting
from prism.transcript.events import Prompt

WEAK, SOUND = "make it better", "add a logout button to the header"
LEAK = "use " + "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"


def shown(conversation, *texts):
    return [bool((tip := conversation.coach(Prompt(text=text)).tip) and tip.shown) for text in texts]


def ignore(muting, times):
    for _ in range(times):
        shown(Conversation(muting=muting), WEAK, "ok", WEAK)


def test_a_tip_is_not_repeated_within_three_turns_of_one_conversation():
    assert shown(Conversation(), *[WEAK] * 6) == [True, False, False, False, True, False]


def test_another_conversation_has_its_own_cool_down():
    muting = Muting(None)
    assert shown(Conversation(muting=muting), WEAK) == shown(Conversation(muting=muting), WEAK) == [True]


def test_a_tip_ignored_five_times_running_rests_for_a_week(tmp_path):
    now = [1000.0]
    muting = Muting(tmp_path / "manners.json", lambda: now[0])
    ignore(muting, 4)
    assert muting.allows("no_finish")
    ignore(muting, 1)
    restarted = Muting(tmp_path / "manners.json", lambda: now[0])
    assert shown(Conversation(muting=restarted), WEAK) == [False]
    now[0] += REST_SECONDS + 1
    assert shown(Conversation(muting=restarted), WEAK) == [True]


def test_following_a_tip_starts_the_count_again():
    muting = Muting(None)
    ignore(muting, 4)
    shown(Conversation(muting=muting), WEAK, SOUND)
    ignore(muting, 4)
    assert muting.allows("no_finish")


def test_recalled_prompts_are_not_counted_again():
    muting = Muting(None)
    for _ in range(6):
        conversation = Conversation(muting=muting)
        conversation.recall(Prompt(text=WEAK))
        conversation.recall(Prompt(text=WEAK))
    assert muting.allows("no_finish")


def test_a_credential_warning_never_cools_down_or_rests():
    muting = Muting(None)
    for _ in range(5):
        muting.record("risky", ignored=True)
    assert not muting.allows("risky")
    assert shown(Conversation(muting=muting), *[LEAK] * 8) == [True] * 8


def test_a_mute_by_another_process_takes_effect_and_can_be_undone(tmp_path):
    daemon, cli = Muting(tmp_path / "manners.json"), Muting(tmp_path / "manners.json")
    assert daemon.allows("no_finish")
    cli.mute("no_finish")
    assert shown(Conversation(muting=daemon), WEAK) == [False]
    daemon.record("vague", ignored=True)
    assert json.loads((tmp_path / "manners.json").read_text())["muted"] == ["no_finish"]
    cli.unmute("no_finish")
    assert daemon.allows("no_finish")


@pytest.mark.parametrize("content", [b"", b"{", b"[]", b'{"muted": 3}', b"\xff\xfe"])
def test_a_damaged_file_does_not_stop_coaching(tmp_path, content):
    (tmp_path / "manners.json").write_bytes(content)
    assert shown(Conversation(muting=Muting(tmp_path / "manners.json")), WEAK) == [True]


def test_where_nothing_can_be_saved_a_rest_is_kept_in_memory_and_a_mute_says_so(tmp_path):
    (tmp_path / "file").touch()
    muting = Muting(tmp_path / "file" / "manners.json")
    ignore(muting, 5)
    assert not muting.allows("no_finish")
    with pytest.raises(FileExistsError):
        muting.mute("vague")
