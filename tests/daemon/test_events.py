"""What the user sees, through the real hook, socket and daemon."""

import json

import pytest

from prism.coach.conversation import replay
from prism.setup import daemon
from prism.setup.settings import save_settings
from prism.transcript.reader import read_session
from support.hook import Chat, eventually, run_hook
from support.transcripts import Transcript

WEAK = "make it better"
SOUND = "In src/cart.py, make total() round to whole cents so that test_total passes"
TOKEN = "ghp_" + "Zx81kQ7vB2mN4pL9" * 2 + "aB3d"
PANEL = {"CLAUDE_CODE_ENTRYPOINT": "claude-vscode"}
HEADLESS = {"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"}


def test_only_a_weak_typed_request_gets_a_tip(chat, home):
    tip = chat.tip(WEAK)
    assert "better" in tip
    assert "\n" not in tip
    quiet = ["yes", "commit this", SOUND, "", "   ", f"<task-notification>{WEAK}</task-notification>", "/prism:other"]
    assert [Chat(home, str(number)).say(prompt) for number, prompt in enumerate(quiet)] == [None] * len(quiet)
    assert Chat(home, "headless", env=HEADLESS).say(WEAK) is None


def test_a_scheduled_prompt_gets_no_tip(chat):
    chat.event("Stop", session_crons=[{"id": "1", "prompt": "fix the bug"}])
    assert chat.say("fix the bug") is None


def test_the_agents_last_message_counts_before_it_is_on_disk(chat, home):
    assert Chat(home, "other").tip("fix it")
    chat.say("Why is the total wrong for an empty cart?")
    chat.event("Stop", last_assistant_message="The bug is in total() in cart.py: it divides by len(items), which is 0.")
    assert chat.tip("fix it") is None


def test_the_setting_takes_effect_at_once_and_a_shell_overrides_it(chat, home, paths):
    save_settings(paths, {"coaching": "score"})
    assert "PQ" in chat.tip(SOUND)
    assert chat.tip("yes") is None
    save_settings(paths, {"coaching": "off"})
    assert Chat(home, "off").tip(WEAK) is None
    assert Chat(home, "on", env={"PRISM_COACHING": "tips"}).tip(WEAK)


def test_broken_settings_are_silence_for_prompts_and_a_message_for_commands(chat, paths, prism):
    paths.config.mkdir(parents=True, exist_ok=True)
    paths.settings_file.write_text('coaching = "loud"')
    assert chat.say(WEAK) is None
    assert "`coaching`" in chat.command("/prism:advisor fix it")
    assert "`coaching`" in prism("advisor", WEAK).stderr
    paths.settings_file.unlink()
    assert chat.tip(WEAK)


def test_a_planted_credential_reaches_no_file_and_no_answer(chat, home, paths, prism):
    prompt = f"it is broken, {TOKEN} fails"
    transcript = Transcript().user(prompt).bash("env", f"TOKEN={TOKEN}", error=True).edit().reply(f"I saw {TOKEN}.")
    chat = Chat(home, transcript.id, transcript.install(paths.claude))
    answers = [
        chat.command(prompt),
        chat.tip(prompt),
        chat.command("/prism:advisor"),
        chat.command(f"/prism:advisor {prompt}"),
    ]
    run_hook("UserPromptSubmit", f'{{"prompt": "{TOKEN}"'.encode())
    chat.event("SessionEnd")
    assert eventually(lambda: "1 session" in chat.command("/prism:score"))
    answers += [chat.command(line) for line in (f"/prism:score --session {transcript.id}", "/prism:report")]
    answers.append(prism("export").stdout)
    daemon.stop(paths)
    assert TOKEN[4:] not in "".join(answers)
    written = [file for folder in (paths.data, paths.state) for file in folder.rglob("*") if file.is_file()]
    assert [file for file in written if TOKEN[4:].encode() in file.read_bytes()] == []


@pytest.mark.parametrize("entry_point", ["claude-vscode", "claude-desktop"])
def test_where_hook_output_is_unseen_only_commands_and_credentials_go_to_the_model(chat, home, entry_point):
    panel = Chat(home, env={"CLAUDE_CODE_ENTRYPOINT": entry_point})
    assert panel.say(WEAK) is None
    assert panel.event("Display", prompt="/prism:advisor") is None
    for prompt, expected in [(f"/prism:advisor {WEAK}", "PQ"), (f"Push the release with {TOKEN}", "otate")]:
        answer = panel.say(prompt)
        assert list(answer) == ["hookSpecificOutput"]
        assert expected in answer["hookSpecificOutput"]["additionalContext"]


def test_the_advisor_shows_the_last_prompt_and_leaves_the_conversation_as_it_was(chat, home):
    chat.say(SOUND)
    assert "PQ" in chat.command(f"/prism:advisor {WEAK}")
    assert "cart.py" in chat.command("/prism:advisor")
    assert "PQ" in Chat(home, env=HEADLESS).command(f"/prism:advisor {WEAK}")


def test_the_line_under_the_box_is_only_for_the_prompt_just_sent(chat, prism, home):
    def line_after(chat, prompt):
        chat.say(prompt)
        return (chat.event("Status") or {}).get("text", "")[:2]

    assert chat.event("Status") is None
    assert [line_after(chat, prompt) for prompt in (WEAK, SOUND, "what does it return?")] == ["PQ", "", ""]
    assert "PQ" in prism("statusline", stdin=json.dumps(chat.payload("Status"))).stdout
    scored = Chat(home, env={"PRISM_COACHING": "score"})
    assert [line_after(scored, prompt) for prompt in (SOUND, "what does it return?")] == ["PQ", ""]


def test_the_display_module_gets_markdown(chat):
    assert "**" in chat.event("Display", prompt=f"/prism:advisor {WEAK}")["text"]


def test_a_muted_tip_is_silent(chat, home):
    chat.command("/prism:mute vague")
    assert Chat(home, "other").tip("fix it") is None


@pytest.mark.parametrize("line", ["/prism:score --days soon", "/prism:score 'open", "/prism:report --bogus"])
def test_a_wrong_argument_is_answered_with_the_usage(chat, line):
    assert "usage: /prism:" in chat.command(line)


def test_a_command_waits_for_a_cold_start(home, paths):
    assert "PQ" in Chat(home).command(f"/prism:advisor {WEAK}")


def test_session_start_wakes_the_daemon_and_is_delivered(home, paths):
    Chat(home).event("SessionStart")
    assert eventually(lambda: (daemon.status(paths) or {}).get("conversations")) == 1


def test_a_session_is_scored_when_it_ends_even_if_the_daemon_was_down(home, paths):
    transcript = Transcript().user(SOUND).edit().reply().install(paths.claude)
    chat = Chat(home, transcript.stem, transcript)
    chat.event("SessionEnd")
    assert eventually(lambda: "1 session" in chat.command("/prism:score"))
    assert "report.html" in chat.command("/prism:report")


def test_a_session_that_never_ends_is_scored_once_idle(home, paths):
    save_settings(paths, {"session_idle_seconds": 1})
    (paths.transcripts / "-work-shop").mkdir(parents=True)
    daemon.start(paths)
    assert "prism import" in Chat(home).command("/prism:score")
    Transcript().user(SOUND).edit().reply().install(paths.claude)
    assert eventually(lambda: "1 session" in Chat(home).command("/prism:score"))


def story(transcript):
    """Yields each prompt before it is in the transcript, as the client does."""
    steps = [
        ("fix the bug", lambda: transcript.read("/work/shop/cart.py").reply("Which bug do you mean?")),
        ("total() in cart.py returns 0 for one item", lambda: transcript.edit().bash("pytest").reply("Fixed total().")),
        ("still broken", lambda: transcript.edit().reply("I changed the loop.")),
        ("still broken", lambda: transcript.edit().reply("I changed the sum.")),
        ("no, that is wrong, it still fails", lambda: transcript.edit().reply("I changed the rounding.")),
        ("yes", lambda: transcript.edit().reply("Done.")),
        ("commit this", lambda: transcript.reply("Committed.")),
        ("now clean up the whole codebase", lambda: transcript.reply("Started.")),
    ]
    for prompt, respond in steps:
        yield prompt
        transcript.user(prompt)
        respond()


@pytest.mark.parametrize("restart_before", [None, 3, 6])
def test_the_hook_and_replay_give_the_same_tips(chat, home, paths, restart_before):
    transcript = Transcript()
    chat = Chat(home, transcript.id, transcript.write(home))
    seen = []
    for turn, prompt in enumerate(story(transcript)):
        transcript.write(home)
        if turn == restart_before:
            daemon.stop(paths)
            daemon.start(paths)
        seen.append(chat.tip(prompt))
    tips = [verdict.tip for verdict in replay(read_session(transcript.write(home)))]
    expected = [tip.text if tip and tip.shown else None for tip in tips]
    assert sum(map(bool, expected)) >= 3
    assert [bool(line) for line in seen] == [bool(text) for text in expected]
    assert all(text in line for line, text in zip(seen, expected, strict=True) if text)


@pytest.mark.parametrize(
    "payload",
    [b"", b"{", b"[]", b"\xff\xfe", b'{"hook_event_name": "UserPromptSubmit", "prompt": 5}', b"[" * 100_000],
    ids=range(6),
)
def test_malformed_input_is_silence(chat, payload):
    assert run_hook("UserPromptSubmit", payload) is None
    assert chat.tip(WEAK)


def test_an_unreadable_transcript_stops_no_coaching(chat, home):
    (junk := home / "junk.jsonl").write_bytes(b"\x00\xff{" * 1000 + b"\n")
    assert Chat(home, "folder", home).tip(WEAK)
    assert Chat(home, "junk", junk).tip(WEAK)


def test_a_check_that_lies_before_a_huge_read_is_not_denied(chat, home):
    transcript = Transcript().user(SOUND).edit()
    chat = Chat(home, transcript.id, transcript.write(home))
    chat.event("Stop")
    transcript.bash("pytest", "3 passed").bash("cat dump.sql", "x" * (12 << 20)).reply("Done.").write(home)
    assert chat.say("commit this") is None


def test_the_model_can_be_turned_off(chat, home, paths):
    assert "model's reading" in chat.command(f"/prism:advisor {WEAK}")
    save_settings(paths, {"coach_model": False})
    assert "model's reading" not in chat.command(f"/prism:advisor {WEAK}")
    assert chat.tip("fix it")
