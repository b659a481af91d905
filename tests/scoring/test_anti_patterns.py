import pytest

from prism.scoring.rubric import ANTI_PATTERNS
from support import sessions
from support.sessions import REQUEST, work
from support.transcripts import Transcript

TURNS = {
    "retry_storm": (2, 3, 4),
    "correction_cascade": (2, 3, 4),
    "vague_prompts": (1,),
    "bundling": (1,),
    "context_dump": (1,),
    "no_verification": (2,),
    "scope_creep": (2, 3),
    "context_bloat": (2,),
}


def names(score):
    return {found.name for found in score.anti_patterns}


@pytest.mark.parametrize("name", ANTI_PATTERNS)
def test_each_is_found_with_its_turns(score, name):
    found = {each.name: each for each in score(getattr(sessions, name)()).anti_patterns}
    assert found[name].turns == TURNS[name]


def test_its_tokens_are_those_of_its_turns(score):
    [found] = score(sessions.no_verification()).anti_patterns
    assert found.tokens.output == 100


def test_a_sound_session_has_none(score):
    assert names(score(sessions.sound())) == set()


def test_the_same_request_sent_three_times_is_a_storm(score):
    made = Transcript()
    for _ in range(3):
        work(made.user("Make the checkout button submit the order form"))
    assert "retry_storm" in names(score(made))


def test_corrections_that_each_say_something_new_are_no_storm(score):
    assert "retry_storm" not in names(score(sessions.correction_cascade()))


@pytest.mark.parametrize("prompt", ["continue", "commit", "/next"])
def test_a_repeated_go_ahead_is_no_storm(score, prompt):
    made = work(Transcript().user(REQUEST))
    for _ in range(4):
        work(made.user(prompt))
    assert names(score(made)) == set()


def test_drafts_that_were_taken_back_do_not_count(score):
    made = work(Transcript().user(REQUEST))
    point = made.parent
    for _ in range(3):
        made.parent = point
        made.user("still broken, fix it")
    assert "retry_storm" not in names(score(made))


def test_prose_needs_no_check(score):
    made = work(Transcript().user(REQUEST)).user("Mention it in the README").edit("/work/shop/README.md")
    assert names(score(made)) == set()


def test_a_trial_by_hand_is_a_check(score):
    assert names(score(sessions.no_verification().user("I tried it and it works").reply())) == set()


def test_a_compaction_before_the_new_task_avoids_bloat(score):
    made = work(Transcript().user(REQUEST)).reply(context=150_000).compact()
    assert names(score(work(made.user("Write a Terraform module for the staging bucket with versioning")))) == set()
