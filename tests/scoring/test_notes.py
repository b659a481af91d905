"""A note is about something that had a consequence, and its remedy had not been applied."""

from datetime import timedelta

import msgspec
import pytest

from prism.coach.conversation import replay
from prism.ingest.account import costs_of
from prism.scoring.heuristic import score_session
from prism.scoring.quotes import opening
from prism.scoring.result import Score
from prism.transcript.reader import read_session
from support import sessions
from support.billing import READ, START, WRITE, Billed
from support.sessions import OTHER_TASK, REQUEST, work
from support.transcripts import Transcript

COMMIT = "git commit -am Work"


@pytest.fixture
def notes(tmp_path):
    def run(made):
        session = read_session(made.write(tmp_path))
        found = score_session(session, replay(session), None, costs_of(session, ()))
        assert msgspec.json.decode(msgspec.json.encode(found), type=Score) == found
        return {note.kind: note for note in found.notes}

    return run


def replaced(made, path, old, new):
    return made.tool("Edit", {"file_path": f"/work/shop/{path}", "old_string": old, "new_string": new})


@pytest.mark.parametrize("name", ["sound", "vague_prompts", "bundling", "context_dump", "no_verification"])
def test_a_low_score_alone_gets_no_note(notes, name):
    assert notes(getattr(sessions, name)()) == {}


def test_logic_committed_unchecked_is_told_with_the_projects_own_check(notes):
    made = sessions.no_verification().edit("/work/shop/tax.py").user("commit it").bash(COMMIT)
    note = notes(made)["unchecked"]
    assert (note.turn, note.quote) == (2, "Do the same in `refund()`")
    assert note.fact.startswith("the code in tax.py and other files changed, and was committed in turn 3")
    assert note.better == "Run `pytest -q`, and fix what fails before you commit."


@pytest.mark.parametrize(
    ("path", "old", "new", "is_logic"),
    [
        ("cart.py", "if total > 0:", "if total >= 0:", True),
        ("cart.py", "return price", "return round(price)", True),
        ("cart.py", "a = b\nc = d", "c = d\na = b", True),
        ("Cart.tsx", "<Row />", "{items.length > 0 && <Row />}", True),
        ("Makefile", "go build", "go install", True),
        ("cart.py", "total = 0  # in cents", "# The sum so far.\ntotal = 0", False),
        ("cart.go", "/* old */ x := 1", "// new\nx := 1", False),
        ("cart.go", 'log.Warn("no tax")', 'log.Warnf("no tax for %s: %v", cart.ID, err)', False),
        ("version.py", 'VERSION = "1.2.3"', 'VERSION = "1.3.0"', False),
        ("Cart.tsx", '<p className="mt-2">Total</p>', "<p style={{ margin: 4 }}>Your total</p>", False),
        ("cart.css", "margin: 0", "padding: 0", False),
        (".github/workflows/ci.yml", "run: make", "run: make all", False),
        ("package.json", '"1.0.0"', '"1.1.0"', False),
    ],
)
def test_only_a_change_that_a_test_could_catch_needs_one(notes, score, path, old, new, is_logic):
    made = replaced(Transcript().user(REQUEST), path, old, new).bash(COMMIT)
    assert ("unchecked" in notes(made)) is is_logic
    assert [each.name for each in score(made).anti_patterns] == ["no_verification"] * is_logic


@pytest.mark.parametrize(
    "remedy",
    [
        lambda made: made.bash("pytest", "9 passed"),
        lambda made: made.bash("gh pr checks 7", "test pass"),
        lambda made: made.user("I tested it and it works now"),
    ],
)
def test_a_check_after_the_commit_is_the_remedy_already(notes, remedy):
    assert notes(remedy(Transcript().user(REQUEST).edit().bash(COMMIT).reply())) == {}


def test_an_aside_is_not_charged_with_the_earlier_requests_files(notes, score):
    made = Transcript().user(REQUEST).read("/work/shop/cart.py").queued("btw which python is this?").edit().bash(COMMIT)
    found = score(made)
    unasked = next(reason for reason in found.reasons["review"] if reason.signal == "no_check_asked")
    assert (notes(made)["unchecked"].turn, found.anti_patterns[0].turns, unasked.turns) == (1, (1,), (1,))


def failed():
    return Transcript().user(REQUEST).edit().bash("ruff check").bash("mypy src/shop 2>&1", "Found 1 error", error=True)


def test_a_check_left_failing_is_named(notes):
    assert notes(failed().reply())["failing"].better == "Run `mypy src/shop` again, and fix what fails until it passes."
    assert "the work was committed" in notes(failed().bash(COMMIT))["failing"].text


@pytest.mark.parametrize(
    "made",
    [
        failed().reply("That error is pre-existing, in a file that I did not touch."),
        failed().edit().bash("pytest", "9 passed").reply(),
        failed().reply("That run needs DATABASE_URL, which is not set here."),
        Transcript().user(REQUEST).reply().edit().bash("pytest", "1 failed", error=True).reply("It is flaky.").reply(),
        failed().interrupt(),
        Transcript().user("Why does the type check fail?").bash("mypy .", "Found 1 error", error=True).reply(),
        Transcript().user(REQUEST).edit().bash("bun test | tail", "error: no row\n 12 pass\n 0 fail").reply(),
    ],
)
def test_a_failure_that_is_not_this_works_or_is_none_gets_no_note(notes, made):
    assert notes(made) == {}


def test_a_run_of_rejections_is_told_at_the_second(notes):
    note = notes(sessions.retry_storm())["rejections"]
    assert (note.turn, note.fact) == (3, "a second attempt was turned down, of 3 in a run (turns 2, 3, 4)")


def trace(error):
    return f'It fails now:\nTraceback (most recent call last):\n  File "cart.py", line 9, in total\n{error}'


@pytest.mark.parametrize(
    "answers",
    [
        ["still broken, fix it", "no, it is still wrong", "works now, ship it"],
        ["still broken, fix it", trace("KeyError: 'tax'"), trace("ValueError: could not convert string to float")],
    ],
)
def test_progress_is_no_run_of_rejections(notes, score, answers):
    made = work(Transcript().user(REQUEST))
    for answer in answers:
        work(made.user(answer))
    assert (notes(made), score(made).anti_patterns) == ({}, ())


def test_someone_who_asked_for_the_cause_is_not_told_to(notes):
    made = work(Transcript().user(REQUEST))
    for answer in ("still broken, fix it", "It is still broken. Find the root cause first", "still broken, fix it"):
        work(made.user(answer))
    assert notes(made) == {}


def committed(tokens=200_000):
    return work(Billed().user(REQUEST).reads("big.log", tokens)).bash(COMMIT).reply()


def test_a_carried_context_costs_what_the_account_says(notes):
    note = notes(committed().user(OTHER_TASK).edit("/work/shop/s3.tf").replies(59))["carried"]
    assert (note.turn, note.better) == (2, "/compact")
    assert note.usd == pytest.approx(200_000 * 60 * READ, rel=0.02)
    assert f"60 requests each carried 200,000 tokens of the earlier work, which cost ${note.usd:.2f}" in note.text


@pytest.mark.parametrize(
    "made",
    [
        committed().user(OTHER_TASK).edit("/work/shop/s3.tf").replies(3),
        committed().user(OTHER_TASK).edit("/work/shop/s3.tf").replies(30),
        committed(30_000).user(OTHER_TASK).edit("/work/shop/s3.tf").replies(200),
        committed().compact().user(OTHER_TASK).edit("/work/shop/s3.tf").replies(60),
        committed().user(OTHER_TASK).reply().compact().replies(60),
        committed().user("Add a `discount()` to the same module").edit().replies(60),
        work(Billed().user(REQUEST).reads("big.log", 200_000)).user("go on").replies(60),
    ],
)
def test_a_context_that_was_cheap_compacted_or_still_in_use_gets_no_note(notes, made):
    assert "carried" not in notes(made)


@pytest.mark.parametrize(
    ("tokens", "minutes", "is_told"), [(500_000, 540, True), (500_000, 20, False), (60_000, 540, False)]
)
def test_a_large_context_taken_up_after_a_long_break(notes, tokens, minutes, is_told):
    made = Billed().user(REQUEST).reads("big.log", tokens).reply()
    made.time += timedelta(minutes=minutes)
    note = notes(made.user("go on").replies(10)).get("cold")
    assert bool(note) is is_told
    if note:
        assert note.usd == pytest.approx((START + tokens) * (WRITE - READ), rel=0.01)
        assert (note.better, "a break of 9 hours" in note.text) == ("/prism:fresh", True)


def test_a_session_that_was_only_told_to_go_on_is_not_said_to_have_gone_well(score):
    made = Transcript().user(REQUEST).reply()
    for _ in range(6):
        made.user("continue").read("/work/shop/cart.py")
    assert score(made).evidence["recovery"] == ("No prompt was seen to correct the agent or to report a failure.",)


def test_wishes_for_what_is_being_built_are_no_scope_creep(score):
    made = Transcript().user("Add a CSV export to reports.py").edit("/work/shop/reports.py")
    for wish in ("needs a header row", "should be sorted by date", "must quote commas"):
        made.queued(f"Oh, and also the export {wish}").edit("/work/shop/reports.py")
    assert score(made.bash("pytest", "9 passed")).anti_patterns == ()


@pytest.mark.parametrize("padding", [0, 140, 620, 5_000])
def test_no_part_of_a_secret_is_quoted(score, padding):
    token = "ghp_" + "Zq8Xw2Lk9Rt4Vb7Nm1Hj5Gf3Ds6Pa0Yc8Ue2"
    made = Transcript().user(f"Log in {' ' * padding}with {token} \x1b[2Jnow").bash(f"pytest --token {token}")
    found = score(made.edit().bash(COMMIT))
    stored = msgspec.json.encode(found).decode()
    assert found.notes[0].better == "Test or run what you changed, and fix what fails before you commit."
    assert token[4:10] not in stored
    assert "\\u001b" not in stored


def test_a_quote_passes_over_an_opening_yes():
    assert opening("Yes, that would be great.\nThen rename `total()`.") == "Then rename `total()`."
    assert opening("Yes, that would be great.") == "Yes, that would be great."


@pytest.mark.parametrize(("stop", "requests"), [(Billed.refused, 10), (Billed.reply, 2)])
def test_a_break_that_a_limit_forced_or_that_ends_the_work_gets_no_note(notes, stop, requests):
    made = stop(Billed().user(REQUEST).reads("big.log", 500_000).reply())
    made.time += timedelta(hours=5)
    assert notes(made.user("go on").replies(requests)) == {}


@pytest.mark.parametrize("stop", [Billed.interrupt, Billed.refused, lambda made: made])
def test_work_that_was_cut_short_is_not_called_unverified(score, stop):
    assert score(stop(Billed().user(REQUEST).edit())).anti_patterns == ()


def test_of_two_failures_alike_the_last_is_the_one_left(notes):
    made = Transcript().user(REQUEST).bash("pytest", "1 failed", error=True).edit().bash("pytest", "9 passed").reply()
    made.user("Do the same in `refund()`").edit().bash("pytest", "1 failed", error=True).reply()
    assert notes(made)["failing"].turn == 2
