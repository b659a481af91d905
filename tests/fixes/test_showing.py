"""What a listed fix is called, and which failure it quotes."""

import pytest

from prism.fixes.listing import ranked
from support.database import session_of, store
from support.failing import GLOB, failed, put, thrice
from support.transcripts import Transcript


@pytest.fixture
def titles(listed):
    return lambda: sorted(fix.title for fix in listed())


def test_a_stale_line_is_called_by_its_place_and_its_words(shop, titles):
    long = "src/billing/invoices/templates/monthly/summary_of_totals.py"
    text = f"Run `npm run lint:all`.\nSee `src/cart.py` and `src/tax.py`.\n@docs/a.md\nEdit `{long}`.\n"
    put(shop, {"CLAUDE.md": text, "web/CLAUDE.md": "\nSee `src/tax.py`.\n", "src/a.py": "", "package.json": "{}"})
    store(session_of(cwd=shop))
    assert titles() == [
        "`CLAUDE.md:1` runs `lint:all`, which is gone",
        "`CLAUDE.md:2` names `src/cart.py`, which is gone",
        "`CLAUDE.md:2` names `src/tax.py`, which is gone",
        "`CLAUDE.md:3` imports `docs/a.md` in vain",
        "`CLAUDE.md:4` names `…/summary_of_totals.py`, which is gone",
        "`web/CLAUDE.md:2` names `src/tax.py`, which is gone",
    ]


def test_fixes_that_nothing_else_tells_apart_are_told_by_their_ids(shop, listed):
    put(shop, {"CLAUDE.md": "See `src/tax.py`, and again `src/tax.py`.\n", "src/a.py": ""})
    store(session_of(cwd=shop))
    assert [fix.title.replace(fix.id, "ID") for fix in listed()] == [
        "`CLAUDE.md:1` names `src/tax.py`, which is gone (ID)"
    ] * 2


def test_a_repeated_instruction_is_called_by_its_first_words(shop, titles):
    prompt = "Never push to main. Always run the whole integration suite before committing."
    store(*(session_of(prompt, cwd=shop) for _ in range(3)))
    assert titles() == [
        "you keep asking: Always run the whole integration suite…",
        "you keep asking: Never push to main",
    ]


def test_a_hook_is_called_by_its_script_or_its_program(shop, titles):
    for command in ("python3 .claude/hooks/guard.py --strict", "cd web && exec notify-send done"):
        error = "Failed with non-blocking status code: no"
        store(*(Transcript(cwd=shop).user("Fix the total").reply().hook(command, errors=[error]) for _ in range(3)))
    assert titles() == ["the Stop hook `guard.py` keeps failing", "the Stop hook `notify-send` keeps failing"]


def test_one_cause_is_told_apart_by_its_project_and_then_by_a_name(titles):
    for project, module in (("shop", "yaml"), ("shop", "lxml"), ("till", "yaml")):
        step = failed("python3 sync.py", f"ModuleNotFoundError: No module named '{module}'")
        store(*thrice(step, cwd=f"/work/{project}"))
    assert titles() == [
        "Python cannot import a module, in shop (`lxml`)",
        "Python cannot import a module, in shop (`yaml`)",
        "Python cannot import a module, in till",
    ]


def test_a_long_command_loses_its_middle(titles):
    store(*thrice(failed("az postgres flexible-server firewall-rule list --name a", "unknown flag: --name")))
    assert titles() == ["`az … firewall-rule list` does not take `--name`"]


def test_a_pattern_of_a_case_is_not_taken_for_the_command(listed):
    store(*thrice(failed("case $STATE in *) frob sync;; *) ;; esac", "error: no profile selected")))
    assert [(fix.title, fix.example.command) for fix in listed()] == [("`frob` fails the same way", "frob sync")]


@pytest.mark.parametrize(
    ("output", "telling"),
    [
        ("Exit code 1\n$ rspec --init\n{\nYou have activated rake 13", "You have activated rake 13"),
        ("Exit code 1\n> shop@1.0 spec\n> rspec\n", "It gave no reason."),
        ("Exit code 1\nrspec\nYou have activated rake 13", "You have activated rake 13"),
    ],
)
def test_the_echo_of_a_command_is_not_its_error(listed, output, telling):
    store(*thrice(failed("rspec", output), ["bundle exec rspec"]))
    (fix,) = listed()
    assert (fix.example.command, fix.example.telling, "rspec" in fix.example.error) == ("rspec", telling, False)


def test_an_example_that_tells_nothing_gives_way_to_an_older_one(listed):
    error = "fatal: 'dev' is already used by worktree at '/a'"
    for command in ("git switch dev", "git switch dev", "$1"):
        store(thrice(failed(command, error))[0])
    assert [(fix.sessions, fix.example.command) for fix in listed()] == [(3, "git switch dev")]


@pytest.mark.parametrize("chosen", ["/work/shop", "/work/till"])
def test_the_examples_are_from_the_project_that_was_chosen(database, paths, chosen):
    homes = {}
    for cwd in ("/work/shop", "/work/till"):
        stopped = (session_of("Never push to main.", cwd=cwd) for _ in range(3))
        made = [*thrice(*GLOB, cwd=cwd)]
        made += (each.hook("./a.sh", errors=["Failed with non-blocking status code: no"]) for each in stopped)
        store(*made)
        homes |= {each.id: cwd for each in made}
    found = {fix.kind: (len(fix.projects), homes[fix.example.session_id]) for fix in ranked(database, paths, chosen)}
    assert found == dict.fromkeys(("failure", "hook", "instruction"), (2, chosen))
