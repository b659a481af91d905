"""Prompts that follow what agents really write: a long report of work done, with a list and a polite question."""

import pytest

from prism.coach.conversation import Conversation
from prism.coach.tips import WORDING
from prism.transcript.events import Edit, Prompt, Reply

REPORT = """I've added the review page. Here is what changed:

- **`src/pages/Review.tsx`**: a new page with the star rating, the text box and the list of earlier reviews
- **`src/api/reviews.ts`**: added `listReviews()` and `saveReview()`
- **`src/App.tsx`**: registered the `/review` route

The page loads the product on mount and shows a spinner meanwhile. Saving sends a POST, and then shows a toast.
Would you like me to add anything else?"""
SECOND_TRY = "The header was missing from the request. I added it, so saving should work now."


def verdict_on(*prompts):
    conversation = Conversation()
    earlier = ("create a review page with a star rating", *prompts[:-1])
    for text, answer in zip(earlier, (REPORT, SECOND_TRY), strict=False):
        conversation.coach(Prompt(text=text))
        conversation.observe(Edit("src/pages/Review.tsx"))
        conversation.observe(Reply(answer))
    return conversation.coach(Prompt(text=prompts[-1]))


@pytest.mark.parametrize(
    ("prompt", "code"),
    [
        ("it doesnt work", "no_symptom"),
        ("theres a problem", "no_symptom"),
        ("it's giving me errors, fix them", "no_symptom"),
        ("can u improve it", "no_finish"),
        ("make it look more professional", "no_finish"),
    ],
)
def test_a_report_of_work_done_explains_no_weak_prompt(prompt, code):
    assert verdict_on(prompt).fault == code


@pytest.mark.parametrize(
    "prompts",
    [
        ["no that's all"],
        ["clicking save does nothing"],
        ["can we batch the related issues?"],
        ["saving a review does nothing", "console says Failed to fetch"],
        ["saving a review does nothing", "ok might be a cache issue on my side"],
        ["saving a review does nothing", "revert all of that"],
        ["saving a review does nothing", "I'd like to still switch to axios"],
    ],
)
def test_a_symptom_a_cause_or_a_change_of_course_gets_no_tip(prompts):
    assert WORDING.isdisjoint(verdict_on(*prompts).faults)


@pytest.mark.parametrize(
    ("prompt", "code"),
    [
        ("Fix the bug in auth.py", "no_symptom"),
        ("there's a problem with the database connection", "no_symptom"),
        ("build a complete ecommerce platform", "no_finish"),
        ("I want to build an app like uber", "no_finish"),
        ("this should be hidden", "vague"),
        ("there's a bug in main.py: it skips the last line of the file", None),
        ("there is a problem with dates being shown in UTC", None),
        ("find and fix any bugs in the last commit", None),
        ("list the open issues", None),
        ("make a clone of the staging config for QA", None),
        ("this project uses poetry, switch it to uv", None),
        ("Add a rule for the formatter that uses these options: fmt = {\n" + "    indent = 4,\n" * 8 + "}", None),
    ],
)
def test_first_prompts(prompt, code):
    tip = Conversation().coach(Prompt(text=prompt)).tip
    assert (tip and tip.code) == code


@pytest.mark.parametrize("prompt", ["I get a 404 on /profile", "implemnt `Step 3` in @notes/review.md"])
def test_a_terse_or_mistyped_sentence_is_not_taken_for_stuffing(prompt):
    assert Conversation().coach(Prompt(text=prompt)).pq >= 6


def test_news_of_a_check_may_be_sent_twice():
    assert verdict_on("#12 CI completed", "#12 CI completed").faults == ()
