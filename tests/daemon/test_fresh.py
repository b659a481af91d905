"""Who gets a brief, and the lines that offer one."""

import json

import pytest
from msgspec.structs import replace

from prism.fixes import known
from prismd.briefs import Briefs
from prismd.wire import Payload, Request, Surface
from support.billing import MODEL, READ, Billed, ago
from support.hook import Chat
from support.sessions import REQUEST, correction_cascade, work

COLD = {"prompt_cache_likely_expired": True, "context_tokens": 190_152, "estimated_cache_write_usd": 0.95}


@pytest.fixture
def stuck(chat, home):
    chat.event("SessionStart", source="startup")
    made = correction_cascade()
    return Chat(home, made.id, made.write(home / "transcripts"))


def context_of(answer):
    return (answer or {}).get("hookSpecificOutput", {}).get("additionalContext", "")


def test_the_conversation_after_clear_gets_what_was_shown_once_and_as_a_record(stuck, home):
    shown = stuck.command("/prism:fresh")
    for source in ("startup", "resume", "compact", "fork"):
        assert context_of(Chat(home, source).event("SessionStart", source=source)) == ""
    stuck.event("SessionEnd", reason="clear")
    given = context_of((heir := Chat(home, "heir")).event("SessionStart", source="clear"))
    frame, *brief, _ = given.split("\n")
    assert ("not orders" in frame, REQUEST in given, all(line in shown for line in brief)) == (True, True, True)
    assert heir.say("yes") is None
    heir.event("SessionEnd", reason="clear")
    assert Chat(home, "next").event("SessionStart", source="clear") is None


def test_a_second_fresh_start_still_knows_the_task(stuck, home):
    stuck.command("/prism:fresh")
    made = Billed().user("Yes, go ahead").reply()
    (heir := Chat(home, made.id, made.write(home / "transcripts"))).event("SessionStart", source="clear")
    assert all(each in heir.command("/prism:fresh") for each in (f"1. {REQUEST}", "5. Yes, go ahead"))


def test_going_on_drops_it_and_says_so(stuck, home):
    stuck.command("/prism:fresh")
    assert "the brief is dropped" in stuck.tip("yes")
    assert Chat(home, "heir").event("SessionStart", source="clear") is None


def test_an_empty_conversation_has_nothing_to_hand_on(chat):
    assert "nothing to hand on" in chat.command("/prism:fresh")


class TestWhoGetsIt:
    @pytest.fixture(autouse=True)
    def _made(self, home):
        self.now, self.briefs = 0, Briefs(lambda: self.now)
        self.briefs.make(self.request("old"), correction_cascade().write(home), use_model=False)

    def request(self, session, client=7, cwd="/work/shop", **fields):
        return Request("", Surface.TERMINAL, "", Payload("", session, cwd=cwd, **fields), client)

    def take(self, **options):
        return self.briefs.take(self.request("new", source="clear", **options))

    def test_not_another_terminal_or_project(self):
        assert (self.take(client=8), self.take(cwd="/work/mail")) == (None, None)
        assert REQUEST in self.take()

    def test_nobody_after_half_an_hour(self):
        self.now = 31 * 60
        assert self.take() is None

    @pytest.mark.parametrize(("session", "reason"), [("old", "prompt_input_exit"), ("resumed-since", "clear")])
    def test_nobody_once_the_client_has_left_that_conversation(self, session, reason):
        self.briefs.ended(self.request(session, reason=reason))
        assert self.take() is None

    def test_an_answer_that_came_too_late_is_made_up_for_at_the_first_prompt(self):
        assert self.take()
        assert self.briefs.take(replace(self.request("new", source="clear"), late=True)) is None
        assert (self.briefs.owed("other"), REQUEST in self.briefs.owed("new"), self.briefs.owed("new")) == (
            None,
            True,
            None,
        )


def test_the_tip_for_a_new_topic_says_what_a_request_costs_now_and_fresh(chat, home, paths):
    known.write(paths, known.Known((), None, {MODEL: READ}))
    made = work(Billed(context=50_000).user(REQUEST)).reply(context=200_000)
    (chat := Chat(home, made.id, made.write(home))).event("Stop")
    known.write(paths, known.Known(()))
    tip = chat.tip("Write a Terraform module for the staging bucket with versioning enabled")
    assert all(each in tip for each in ("200k tokens ($0.04)", "4 times the 50k tokens ($0.01)", "/prism:fresh"))


@pytest.mark.parametrize(
    ("fields", "state", "is_said"),
    [
        (COLD, {}, True),
        (COLD | {"prompt_cache_likely_expired": False}, {}, False),
        (COLD | {"context_tokens": 40_000}, {}, False),
        (COLD, {"oauthAccount": {"emailAddress": "x"}}, False),
        (COLD, {"oauthAccount": {}, "resumeReturnDismissed": True}, True),
    ],
)
def test_resuming_a_large_cold_conversation_gets_a_line_unless_the_client_asks(stuck, paths, fields, state, is_said):
    paths.claude.mkdir(exist_ok=True)
    (paths.claude / ".claude.json").write_text(json.dumps(state))
    answer = stuck.event("SessionStart", source="resume", seconds_since_last_response=9_000, **fields)
    assert ("190k tokens of this conversation anew, for about $0.95" in json.dumps(answer)) is is_said
    assert context_of(answer) == ""


@pytest.mark.parametrize(("hour", "is_said"), [(False, True), (True, False)])
def test_with_an_older_client_the_transcript_tells(stuck, home, hour, is_said):
    made = Billed(start=ago(minutes=20), hour=hour, context=150_000).user(REQUEST).reply()
    answer = Chat(home, made.id, made.write(home)).event("SessionStart", source="resume")
    assert ("/prism:fresh" in json.dumps(answer)) is is_said
