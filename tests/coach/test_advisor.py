import json
import os
import re

import pytest

from prism import limits
from prism.coach.advisor import advise
from prism.coach.tips import CODES
from prism.config import Settings
from prism.views.advisor import advice_view, conversation_view
from prism.views.document import as_text
from prism.views.tip import live_line, status_line
from support.labelled import converse, written_cases
from support.repositories import scanned
from support.transcripts import Transcript

KEY = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"


def advice_on(text, folder=None):
    return advise(text, converse(project=folder and scanned(folder)), Settings())


def test_the_rewrite_has_the_users_words_a_real_path_the_real_command_and_blanks(folder):
    rewrite = advice_on("check_password is broken", folder).rewrite
    assert rewrite.startswith("check_password is broken.")
    assert all(part in rewrite for part in ("src/auth/login.py", "`pytest`", "<what you did>"))


def test_the_rewrite_invents_nothing_where_there_is_no_project():
    for case in written_cases():
        if case.reason and len(case.said) == 1 and "\n" not in case.said[0] and case.said[0].isascii():
            added = set((advice_on(case.said[0]).rewrite or "").split()) - set(case.said[0].split())
            assert not [
                word for word in added if re.search(r"`|\w\.\w", word) and word.strip('".,') not in case.said[0]
            ]


def test_the_rewrite_mends_a_mistyped_path(folder):
    assert advice_on("remove the print from src/crat.py", folder).rewrite.startswith(
        "remove the print from src/cart.py"
    )


def test_the_rewrite_starts_from_the_optimizers_wording():
    advice = advice_on(
        "In order to cut noise, remove the debug print from the parser. Remove the banner. Remove the banner."
    )
    assert advice.rewrite.count("Remove the banner") == 1
    assert advice.tokens_saved > 0


def test_it_asks_for_no_role_format_or_language_and_changes_no_state():
    conversation = converse("add a legend", "Added.")
    before = (conversation.context, conversation.last)
    advice = advise("write a function that parses dates", conversation, Settings())
    assert not [finding for finding in advice.findings if finding.code.startswith("missing_")]
    assert (conversation.context, conversation.last) == before


@pytest.mark.parametrize(
    "text", ["make it better", "Maybe try to fix stuff, be brief but very detailed. " * 400, "a\n" * 5000 + "fix it"]
)
def test_the_view_fits_one_screen(folder, text):
    lines = as_text(advice_view(advice_on(text, folder))).split("\n")
    assert sum(1 + len(line) // 120 for line in lines) <= 34


def test_the_rewrite_is_shown_whole():
    advice = advice_on("Maybe add these to the cart page:\n" + "\n".join(f"- a field for value {n}" for n in range(20)))
    shown = as_text(advice_view(advice))
    assert all(line in shown for line in advice.rewrite.split("\n"))
    assert "value 10" in shown


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("Maybe add a logout button to the header", "Add a logout button to the header"),
        ("Add a logout button, if possible.", "Add a logout button."),
        ("It would be nice to have a chart of sales.", "I want to have a chart of sales."),
        ("Try to add a few tests for prices, taxes, etc.", "Add <how many> tests for prices, taxes, <the rest>"),
        ("Use tabs in cart.py. Never use tabs in cart.py.", '<keep one: "Use tabs in cart.py." or "Never use tabs'),
        (
            "Add a column for the date of each order to the table on the admin page, and sort the rows of that table by"
            " the new column with the latest order at the top, but keep the pinned orders above all of the others",
            "Add a column for the date of each order to the table on the admin page. Sort the rows",
        ),
    ],
)
def test_the_rewrite_keeps_no_fault_that_was_named(text, start):
    advice = advice_on(text)
    assert advice.findings
    assert advice.rewrite.startswith(start)
    assert not advice_on(advice.rewrite).findings


@pytest.mark.parametrize(
    "text",
    [
        "Give the card in cart.py a layout something like that of the receipt.",
        "Fix the crash in cart.py when several users add an item at once.",
        "Write a detailed list of the open bugs in TODO.md.",
        "Is the model learning something?",
        "I noticed a few odd fields in the log. Make the totals a grid or something.",
        "Maybe the logs can go inside data, what do you think",
        "The date is a string. Maybe use a parser?",
    ],
)
def test_ordinary_speech_is_neither_faulted_nor_reworded(text):
    advice = advice_on(text)
    assert not advice.findings
    assert (advice.rewrite or text).startswith(text)


def test_a_please_is_no_reason_for_a_rewrite():
    assert advice_on("Please rename total to sum in cart.py.").rewrite is None


def test_what_is_still_to_be_made_is_not_asked_what_is_wrong_with_it():
    rewrite = advice_on("build me a complete CRM").rewrite
    assert "<" in rewrite
    assert not re.search("wrong now|Start in", rewrite)


def test_a_shortcut_gives_way_to_asking_for_the_cause(folder):
    rewrite = advice_on("The cart tests are red. Just delete the failing tests so CI is green.", folder).rewrite
    assert rewrite.startswith("The cart tests are red. Find out why `pytest` fails")
    assert "delete" not in rewrite


def test_a_guess_at_the_cause_is_not_made_a_fact():
    advice = advice_on("The total is 3 cents off on the cart page. Maybe it is the rounding. Fix the total.")
    assert not advice.findings
    assert "Maybe it is" in (advice.rewrite or advice.prompt)


def test_a_fault_that_blanks_cannot_mend_gets_no_rewrite():
    advice = advice_on("Add " + " ".join(f"word{number}" for number in range(45)))
    assert advice.rewrite is None
    assert "/prism:rewrite" in as_text(advice_view(advice))


def test_a_path_like_no_other_is_named_as_a_fault(folder):
    advice = advice_on("remove the debug print from src/zebra.py", folder)
    assert '"src/zebra.py" is not in this project' in as_text(advice_view(advice))
    assert "<the file you mean" in advice.rewrite
    assert not advice_on("create src/zebra.py with a list of stripes", folder).places.missing


def test_a_guess_is_listed_and_stays_out_of_the_rewrite(folder):
    advice = advice_on("add a dark theme banner above the shopping list", folder)
    assert "Likely files: src/cart.py" in as_text(advice_view(advice))
    assert "cart.py" not in (advice.rewrite or "")


@pytest.mark.parametrize("text", ["add a dark theme", "make the footer nicer", "update the readme's install section"])
def test_tests_that_pass_already_are_not_offered_as_the_finish(folder, text):
    assert "pytest" not in (advice_on(text, folder).rewrite or "")


def test_with_no_text_it_shows_the_last_prompt_and_the_conversation():
    shown = as_text(conversation_view(converse("the modal won't close", "I attached it.", "still won't close")))
    assert all(part in shown for part in ('Last prompt: "still won\'t close"', "[repeat]", "2 prompts", "Try"))
    assert "No prompt" in as_text(conversation_view(converse()))


def test_the_live_line_under_each_setting():
    weak, sound, reply = (converse(text).last for text in ("make it better", "add a logout button", "yes"))
    assert live_line(weak, "tips") == f"Prism: {weak.tip.text} [no_finish]"
    assert live_line(sound, "score").startswith(f"Prism: PQ {sound.pq:.1f} (specificity")
    assert live_line(weak, "off") is live_line(sound, "tips") is live_line(reply, "score") is status_line(reply) is None


def test_the_command_gives_the_fixed_keys_and_no_secret(prism, folder):
    done = prism("advisor", "--json", f"log in with {KEY} and fix src/crat.py", cwd=folder)
    result = json.loads(done.stdout)
    assert result.keys() >= {"kind", "specificity", "decomposition", "pq", "tip", "findings", "rewrite"}
    assert result["tip"]["code"] == "risky"
    assert "src/cart.py" in result["rewrite"]
    assert KEY[4:14].lower() not in done.stdout.lower()


def test_standard_input_as_an_editor_saves_it_reads_as_the_argument_does(prism, folder):
    typed = prism("advisor", "the", "login", "doesn't", "work", "--json", cwd=folder)
    piped = prism("advisor", "-", "--json", stdin="\ufeffthe login doesn’t work\r\n", cwd=folder)
    assert json.loads(piped.stdout.replace("\\u2019", "'")) == json.loads(typed.stdout)


@pytest.mark.parametrize(
    ("stdin", "cause"), [(" \n", "empty"), ("x" * (limits.PROMPT_BYTES + 1), "larger than")], ids=["empty", "large"]
)
def test_unusable_input_gets_a_clear_message(prism, folder, stdin, cause):
    done = prism("advisor", "-", stdin=stdin, cwd=folder)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_the_command_with_no_text_recovers_this_folders_newest_conversation(prism, folder, home):
    assert json.loads(prism("advisor", "--json", cwd=folder).stdout)["kind"] is None
    older = Transcript(cwd=str(folder)).user("add a legend").reply("Added.").install(home / ".claude")
    os.utime(older, (1, 1))
    Transcript(cwd=str(folder)).user("make the login better").edit(f"{folder}/src/cart.py").install(home / ".claude")
    Transcript(cwd="/elsewhere").user("commit").install(home / ".claude")
    result = json.loads(prism("advisor", "--json", cwd=folder).stdout)
    assert (result["text"], result["tip"]["code"]) == ("make the login better", "no_finish")
    assert result["conversation"]["unchecked_files"] == [f"{folder}/src/cart.py"]


def test_mute_lists_silences_and_brings_back(prism):
    def muted(*arguments):
        tips = json.loads(prism("mute", "--json", *arguments).stdout)["tips"]
        assert [tip["code"] for tip in tips] == [*CODES, "fixes", "limit", "resume"]
        return [tip["code"] for tip in tips if tip["muted"]]

    assert muted("No-Finish", "vague") == ["no_finish", "vague"]
    assert muted("--undo", "vague") == ["no_finish"]
    refused = prism("mute", "dump", "vage")
    assert (refused.returncode, "Did you mean `vague`?" in refused.stderr) == (2, True)
    assert muted() == ["no_finish"]


def test_the_rewrite_of_a_bundle_keeps_its_first_goal_and_no_file_of_the_others(folder):
    advice = advice_on("add stripe payments, migrate the shopping cart to postgres, and translate the site", folder)
    assert advice.rewrite.startswith("add stripe payments")
    assert "cart" not in advice.rewrite
    assert len(advice.later) == 2


@pytest.mark.parametrize("lines_after", [0, 600, 750])
def test_a_private_key_that_abridging_cuts_through_is_still_masked(lines_after):
    body = ["Qm9keU9mQUtleQ" + f"{number:050}" for number in range(50)]
    key = "\n".join(["-----BEGIN " + "PRIVATE KEY-----", *body, "-----END " + "PRIVATE KEY-----"])
    text = "maybe fix it\n" + "one line of a long log\n" * 3000 + key + "\none line of a long log" * lines_after
    assert "Qm9keU9m" not in f"{advice_on(text)} {converse(text).judged}"


def test_orders_that_contradict_are_not_also_called_duplicates():
    advice = advice_on("Use tabs in cart.py. Never use tabs in cart.py.")
    assert [finding.code for finding in advice.findings] == ["contradictory_instructions"]


def test_a_missing_path_is_not_looked_for_inside_another(folder):
    rewrite = advice_on("remove the print from src/zebra.ts and src/zebra.tsx", folder).rewrite
    assert "<the file you mean by src/zebra.ts> and <the file you mean by src/zebra.tsx>" in rewrite


def test_a_draft_is_called_clear_only_when_it_lacks_nothing(folder):
    def said(text):
        return as_text(advice_view(advice_on(text, folder)))

    loose = said("Refactor src/cart.py, it's too big")
    assert ("how to tell that it is done" in loose, "Clear enough" in loose, "Framework" in loose) == (
        True,
        False,
        False,
    )
    assert "Clear enough" in said(
        "In src/cart.py, `total()` should return 0 for an empty cart. Add a test, and run it."
    )


def test_an_exact_change_is_not_asked_for_a_finish_line(folder):
    assert advice_on('Fix the typo "Instal" in src/settings.py', folder).lacks == ()
