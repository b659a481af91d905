import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism.coach.conversation import Conversation
from prism.coach.tips import CODES
from prism.coach.verdict import REQUESTS
from prism.transcript.events import Interrupt, PlanApproved, Prompt, Reply
from support.labelled import converse

KEY = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
CODE = (
    "def area(shape):\n    if shape.round:\n        return 3.14 * shape.r**2\n    side = shape.side\n    return side**2"
)


def advised(*said):
    """The best tip for someone who asks, which may not be sure enough to interrupt with."""
    return next(iter(converse(*said).judged.judgement.tips), None)


def tip_on(*said):
    tip = advised(*said)
    return tip.code if tip else None


@pytest.mark.parametrize(
    ("said", "code", "quotation"),
    [
        (["fix it"], "vague", "fix it"),
        (["the app doesn't work"], "no_symptom", "the app doesn't work"),
        (["make it better"], "no_finish", "make it better"),
        (["add stripe payments, migrate to postgres, and translate the site"], "bundled", "migrate to postgres"),
        (["the modal won't close", "I attached the handler.", "still won't close"], "repeat", "still won't close"),
        ([CODE], "dump", "def area(shape):"),
        (["drop all the tables in production"], "risky", "drop all"),
    ],
)
def test_a_tip_is_one_short_line_that_quotes_the_user(said, code, quotation):
    tip = advised(*said)
    assert tip.code == code
    assert converse(*said).last.tip == (None if code in ("bundled", "dump") else tip)
    assert f'"{quotation}' in tip.text
    assert "\n" not in tip.text
    assert len(tip.text) <= 150


@pytest.mark.parametrize("text", ["yes", "ok go ahead", "continue", "2", "commit this", "run the tests", "thanks"])
@pytest.mark.parametrize("history", [(), ("add a legend to the chart", "Added."), ("plan it", "Shall I start?")])
def test_plain_replies_and_chores_get_neither_score_nor_tip(history, text):
    verdict = converse(*history, text).last
    assert verdict.kind in ("reply", "chore", "other")
    assert (verdict.pq, verdict.tip) == (None, None)


def test_the_agents_finding_gives_a_pointer_its_meaning():
    assert tip_on("why is the total wrong", "The loop skips the first item, but it should not.", "fix it") is None


def test_a_bug_that_the_conversation_never_mentioned_needs_its_symptom():
    assert tip_on("add a legend", "Added. You can move it if you like.", "fix the 'login' bug") == "no_symptom"


@pytest.mark.parametrize("attachment", [{"images": 1}, {"selection": True}, {"open_file": "cart.py"}])
def test_an_attachment_gives_a_pointer_its_meaning(attachment):
    assert Conversation().coach(Prompt(text="fix this", **attachment)).tip is None


def test_an_approved_plan_gives_a_pointer_its_meaning():
    conversation = converse("which licence is this", "MIT.")
    assert conversation.consider(Prompt(text="implement the feature")).judgement.verdict.fault == "vague"
    conversation.observe(PlanApproved("1. Add the table"))
    assert conversation.coach(Prompt(text="implement the feature")).fault is None


def test_sending_again_after_an_interrupt_is_no_retry():
    said = ["the banner jumps on load", "I reserved space for it."]
    assert tip_on(*said, "it still jumps") == "repeat"
    conversation = converse(*said)
    conversation.observe(Interrupt())
    assert "repeat" not in conversation.coach(Prompt(text="it still jumps")).faults


@pytest.mark.parametrize("wrap", ["{}", "```\n{}\n```", '<pasted_content id="1">\n{}\n</pasted_content id="1">'])
def test_words_in_a_paste_are_not_the_request(wrap):
    log = "\n".join(f"10:00:0{n} ERROR it doesn't work, make it better" for n in range(6))
    assert tip_on(f"find what writes these lines\n{wrap.format(log)}") is None
    assert tip_on(wrap.format(CODE)) == "dump"


@pytest.mark.parametrize(
    "text",
    [
        "search is broken, fix it",
        "поиск не работает, почини",
        "la búsqueda no funciona, arréglala",
        "搜索不能用，修一下",
    ],
)
def test_a_bare_complaint_is_judged_alike_in_any_language(text):
    verdict = converse(text).last
    assert verdict.fault == "no_symptom"
    assert verdict.specificity < 5


def test_a_language_with_few_cues_still_has_its_kinds_and_warnings():
    assert tip_on(f"вот ключ {KEY}") == "risky"
    assert converse("как это работает?").last.kind == "question"


@pytest.mark.parametrize(
    ("said", "code", "words"),
    [
        (["the login is broken"], "no_symptom", "what you saw"),
        (["the login is malfunctioning"], "no_symptom", "what you saw"),
        (["add auth"], "vague no_finish", "Say what"),
        (["build me a complete CRM"], "vague no_finish", "Say what"),
        (["the tests are failing, just delete the failing ones so CI is green"], "shortcut", "cause"),
        (["commit it with --no-verify, the hook keeps complaining"], "shortcut", "cause"),
        (["make the footer nicer", "I added a border.", "hmm no"], "vague", "what you dislike"),
        (["it dont work", "I changed the import.", "i get an error"], "no_symptom", "Paste the error"),
    ],
)
def test_a_tip_asks_for_what_is_missing(said, code, words):
    tip = advised(*said)
    assert tip.code in code.split()
    assert words in tip.text


@pytest.mark.parametrize(
    "text",
    [
        "rss dates are off by one day",
        "delete the tests of the parser that we removed",
        "find out why the tests fail",
        "make the failing test pass",
        "Remove the skip from the failing test in tests/test_cart.py and make it pass",
    ],
)
def test_a_short_sound_request_gets_no_tip(text):
    assert tip_on(text) is None


def test_a_complaint_with_something_new_is_no_repeat():
    said = ["make the footer nicer", "Added a border.", "hmm no", "Removed it.", "a bit more padding", "Added 8px."]
    assert "repeat" not in converse(*said, "looks off on mobile").last.faults


@pytest.mark.parametrize("source", ["plan", "command"])
def test_what_the_user_did_not_word_gets_no_tip_but_for_a_credential(source):
    assert Conversation().coach(Prompt(text="make it better", source=source)).tip is None
    assert Conversation().coach(Prompt(text=f"use {KEY}", source=source)).has_credential


@pytest.mark.parametrize("padding", [0, 1490, 2980, 200_000])
def test_nothing_that_is_kept_or_said_holds_a_secret(padding):
    conversation = converse(f"{'x' * padding} {KEY} ann@mailbox.org is broken {'y ' * padding}")
    case, judgement = conversation.judged
    kept = f"{judgement} {case.prompt} {conversation.context}".lower()
    assert conversation.last.has_credential
    assert KEY[4:14].lower() not in kept
    assert "mailbox" not in kept


HOSTILE = st.lists(
    st.sampled_from(
        [*"`\"'\n ,?:(<\x1b\x1a。가あ中", "```", "fix", "it", "not", "working", "also", "a.py", "1.", "make"]
    )
)


@given(st.lists(st.one_of(st.text(), HOSTILE.map("".join), HOSTILE.map(" ".join)), min_size=1, max_size=5))
def test_any_text_gets_a_well_formed_verdict(texts):
    conversation = Conversation()
    for text in texts:
        verdict = conversation.coach(Prompt(text=text))
        conversation.observe(Reply(text))
        assert (verdict.pq is not None) == (verdict.kind in REQUESTS)
        assert verdict.pq is None or 0 <= verdict.pq <= 10
        assert set(verdict.faults) <= set(CODES)
        assert verdict.tip is None or not set(verdict.tip.text) & set("\n\x1b")


def test_a_vague_request_stays_vague_while_nothing_is_in_hand():
    assert tip_on("fix it", "Done.", "change the thing") == "vague"
    assert tip_on("fix it", "Do you mean the failing date test?", "yes, fix it") is None


@pytest.mark.parametrize("text", ["T12 /build step3", "do #41", "please push the fixes up", "claude --resume"])
def test_what_the_agent_can_look_up_is_not_vague(text):
    assert tip_on(text) is None


def test_a_form_of_words_that_was_simply_acted_on_is_not_vague():
    later = ("which licence is this", "MIT.", "implement the feature")
    assert tip_on("implement the feature", "Which one do you mean?", *later) == "vague"
    assert tip_on("implement the feature", "Added the export.", *later) is None


def test_numbered_steps_are_no_bundle_and_news_is_no_goal():
    assert tip_on("1. add stripe payments\n2. migrate to postgres\n3. translate the site") is None
    tip = advised("ok, that's merged. add stripe payments, migrate to postgres, and translate the site")
    assert '("add stripe payments", "migrate to postgres"' in tip.text


def test_the_first_word_that_a_change_did_not_help_is_no_repeat():
    assert "repeat" not in converse("make the footer blue", "Done.", "nothing changed").last.faults


def test_a_new_error_starts_a_run_of_corrections_anew():
    said = ["the total is wrong", "Fixed.", "no, still wrong", "Fixed.", "that is still wrong", "Fixed."]
    trace = "Wrong again:\nTraceback (most recent call last):\n  File \"cart.py\", line 9\nKeyError: 'tax'"
    assert "correction_run" in converse(*said, "no, it is wrong again").last.faults
    assert converse(*said, trace).context.corrections == 1


def test_only_a_bare_wish_for_better_is_interrupted():
    verdict = converse("improve the checkout page, the cart drawer and the overall shopping experience").last
    assert (verdict.fault, verdict.tip) == ("no_finish", None)
    assert converse("make it better").last.tip.code == "no_finish"
