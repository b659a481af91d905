import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism.text.secrets import redact
from prism.transcript.clip import clip
from prism.transcript.prompts import typed_prompt


@pytest.mark.parametrize(
    "raw",
    [
        "",
        " \n",
        "<task-notification>\n<task-id>1</task-id></task-notification>",
        '{"task_id":"b1","description":"Run the suite"}',
        "[SYSTEM NOTIFICATION - not from the user]",
        '<cross-session-message from="other">hello</cross-session-message>',
        '<teammate-message teammate_id="a">done</teammate-message>',
        "<system-reminder>Mind the plan.</system-reminder>",
        "<system-reminder>never closed",
        "<system-reminder>a</system-reminder>\n<task-notification>b</task-notification>",
        "<local-command-stdout>ok</local-command-stdout>",
        "[Request interrupted by user for tool use]",
    ],
)
def test_what_no_person_typed_is_no_prompt(raw):
    assert typed_prompt(raw) is None


@pytest.mark.parametrize(
    "raw",
    [
        "<system-reminder>a</system-reminder>Rename it",
        "<system_instruction>\na\n</system_instruction>\n\n<system-reminder>b</system-reminder> Rename it",
        "Rename it\n<system-reminder>a</system-reminder>",
    ],
)
def test_blocks_that_clients_add_are_removed(raw):
    assert typed_prompt(raw).text == "Rename it"


@pytest.mark.parametrize(
    "raw",
    [
        "Strip <system-reminder> and </system-reminder> from the log",
        "<context>A shop.</context> Add a cart",
        "Parse this:\n<system-reminder> with no end",
        'Why?\n<pasted_content id="a">x</pasted_content id="a">',
    ],
)
def test_the_users_own_tags_stay(raw):
    assert typed_prompt(raw).text == raw


def test_the_editors_file_and_selection_are_noted():
    opened = typed_prompt("<ide_opened_file>The user opened the file /a b/c.py in the IDE.</ide_opened_file>Tidy it")
    chosen = typed_prompt("<ide_selection>The user selected the lines 1 to 2 from /a.py:\nx</ide_selection>Tidy it")
    assert (opened.open_file, opened.selection) == ("/a b/c.py", False)
    assert (chosen.open_file, chosen.selection) == ("/a.py", True)


@pytest.mark.parametrize(
    ("raw", "source"),
    [("Implement the following plan:\n# A", "plan"), ("/deploy now", "command"), ("/etc/hosts is wrong", "typed")],
)
def test_source(raw, source):
    assert typed_prompt(raw).source == source


def test_many_unclosed_blocks_are_read_in_one_pass():
    raw = "x" + "\n<system-reminder>" * 200_000
    assert typed_prompt(raw).text == raw


@given(st.text(), st.integers(0, 50))
def test_clipped_text_is_short(text, length):
    assert len(clip(text, length)) <= length + 3


@pytest.mark.parametrize(
    "form",
    [
        "ghp_{}",
        "password = {}",
        "Authorization: Bearer {}",
        "-----BEGIN RSA PRIVATE" + " KEY-----\n{0}{0}\n{0}{0}\n-----END RSA PRIVATE" + " KEY-----",
    ],
)
@pytest.mark.parametrize("filler", ["word ", "line\n"])
def test_clipping_never_hides_a_secret_from_redaction(form, filler):
    secret = "Zq8Xw2Lk9Rt4Vb7Nm1Hj5Gf3Ds6Pa0Yc8Ue2"
    text = filler * 10 + form.format(secret) + " " + filler * 10
    for length in range(2, len(text)):
        for padded in (text + filler * 100, filler * 100 + text):
            kept = redact(clip(padded, 2 * length))
            assert secret[:8] not in kept
            assert secret[-8:] not in kept
