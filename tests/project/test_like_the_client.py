"""Each case is a home folder, and the marks that a session is sent from it: by Prism's account, and by the client's."""

import json
import re
import time

import pytest

from prism.lint.rules.bad_front_matter import KEYS
from prism.lint.survey import survey
from prism.project.instructions.excludes import Excludes
from support.client import Sandbox
from support.repositories import commit, git, write


def described(mark, more=""):
    return f"---\ndescription: ZZ{mark}\n{more}\n---\nText"


def everything(mark):
    return {
        **{name: f"ZZ{mark}_{kind}" for name, kind in (("CLAUDE.md", "md"), ("CLAUDE.local.md", "local"))},
        ".claude/rules/a.md": f"ZZ{mark}_rule",
        f".claude/skills/{mark}/SKILL.md": described(f"{mark}_skill"),
        f".claude/agents/{mark}.md": described(f"{mark}_agent", f"name: {mark}"),
    }


def note_state(home, **more):
    file = home / ".claude/.claude.json"
    write(home, {file: json.dumps((json.loads(file.read_text()) if file.exists() else {}) | more)})


def switched_off(home):
    values = {"yes": "yes", "on": "On", "one": "1", "no": "no", "y": "y"}
    skills = {name: f"disable-model-invocation: {value}" for name, value in values.items()}
    skills |= dict.fromkeys(("off", "named", "manual", "back", "mine"), "") | {"alias": "name: off"}
    write(home / "project/.claude", {f"skills/{name}/SKILL.md": described(name, more) for name, more in skills.items()})
    overrides = {"off": "off", "named": "name-only", "manual": "user-invocable-only", "back": "off", "git:pull": "off"}
    files = {
        "project/.claude/settings.json": json.dumps(
            {"skillOverrides": overrides, "permissions": {"deny": ["Agent(a)"]}}
        ),
        "project/.claude/settings.local.json": '{"skillOverrides": {"back": "on"}}',
        ".claude/settings.json": '{"skillOverrides": {"mine": "off"}}',
        "project/.claude/agents/a.md": described("denied", "name: a"),
        **{
            f"project/.claude/commands/{name}.md": described(name[-4:]) for name in ("git/pull", "git/push", "kit/more")
        },
        "project/.claude/commands/kit/SKILL.md": described("kit"),
    }
    return write(home, files) / "project", "no y back alias push kit"


def namesakes(home):
    files = {
        ".claude/skills/a/SKILL.md": described("users"),
        "project/.claude/skills/a/SKILL.md": described("projects"),
        ".claude/commands/b.md": described("command"),
        "project/.claude/skills/b/SKILL.md": described("skill"),
        "project/.claude/skills/c/SKILL.md": described("outer"),
        "project/web/.claude/skills/c/SKILL.md": described("inner"),
        ".claude/skills/d/SKILL.md": described("manual", "disable-model-invocation: true"),
        "project/.claude/skills/d/SKILL.md": described("behind"),
        ".claude/agents/e.md": described("users_agent", "name: e"),
        "project/.claude/agents/other.md": described("projects_agent", "name: e"),
        "project/.claude/skills/f/SKILL.md": described("off_at_the_top"),
        "project/.claude/settings.local.json": '{"skillOverrides": {"f": "off"}}',
    }
    return commit(write(home, files) / "project", {}) / "web", "users skill inner behind projects_agent"


def many_skills(home, settings, count):
    """Long descriptions, so that the result does not turn on a few characters of the client's own skills."""
    skills = {f"s{number:02}": described(f"s{number:02} {'word ' * 400}") for number in range(30)}
    skills["tiny"] = described("tiny")
    write(home / "project/.claude", {f"skills/{name}/SKILL.md": text for name, text in skills.items()})
    write(home, {".claude/settings.json": json.dumps(settings)})
    now = time.time() * 1000
    note_state(
        home, skillUsage={"s29": {"usageCount": 5, "lastUsedAt": now}, "s00": {"usageCount": 9, "lastUsedAt": 1}}
    )
    return home / "project", " ".join(["tiny", *["s29", *skills][:count]])


def past_the_budget(home):
    return many_skills(home, {}, 15)


def past_an_older_models_budget(home):
    return many_skills(home, {"model": "claude-opus-4-6"}, 0)


def past_a_chosen_budget(home):
    return many_skills(home, {"skillListingBudgetFraction": 0.0025, "skillListingMaxDescChars": 600}, 4)


def worktree(home, place):
    main = commit(home / "project", {"a": ""})
    git(main, "worktree", "add", place)
    write(main, everything("main"))
    write(home, {f".claude/projects/{re.sub(r'[^A-Za-z0-9]', '-', str(main))}/memory/MEMORY.md": "ZZmemory"})
    return (main / place).resolve()


def worktree_inside(home):
    own = {"CLAUDE.md": "ZZown", ".claude/skills/a/SKILL.md": described("own_skill")}
    return write(worktree(home, ".claude/worktrees/x"), own), "own own_skill main_local main_agent memory"


def worktree_with_agents_md(home):
    folder = write(worktree(home, "trees/x"), {"AGENTS.md": "ZZown"})
    (home / "project/CLAUDE.local.md").unlink()
    return folder, "own main_skill main_agent memory"


def worktree_beside(home):
    return worktree(home, "../beside"), "main_skill main_agent memory"


def inner_repository(home):
    return commit(commit(home / "project", everything("main")) / "inner", {"a": ""}), "main_md main_local main_rule"


def approved_import_and_moved_memory(home):
    files = {"project/CLAUDE.md": "@../a.md", "a.md": "ZZoutside", "notes/MEMORY.md": "ZZmemory"}
    write(home, {**files, ".claude/settings.json": '{"autoMemoryDirectory": "~/notes"}'})
    note_state(home, projects={str(home / "project"): {"hasClaudeMdExternalIncludesApproved": True}})
    return home / "project", "outside memory"


def excluded_by_patterns(home):
    project = home / "project"
    names = "a b c1 c2 d/e d/f/g .h/i J k m1 n o p [q]/r s t u v w"
    write(project, {f".claude/rules/{name}.md": f"ZZ{name.rpartition('/')[2]}" for name in names.split()})
    (home / "link").symlink_to(project)
    patterns = "**/{a,b}.md **/c[!1].md **/d/*.md **/*/i.md **/j.md k.md **/m{1..3}.md **/@(n|x).md **/(o|x).md */p.md"
    more = [
        "**/[q]/*",
        f"{project}/*/s.md",
        f"{project}/*/rules/t.md",
        f"{home}/link/.claude/**/u.md",
        "**/v.md/**",
        "./**/w.md",
    ]
    write(project, {".claude/settings.json": json.dumps({"claudeMdExcludes": [*patterns.split(), *more]})})
    return project, "c2 g J k p s"


CASES = [
    switched_off,
    namesakes,
    past_the_budget,
    past_an_older_models_budget,
    past_a_chosen_budget,
    worktree_inside,
    worktree_with_agents_md,
    worktree_beside,
    inner_repository,
    approved_import_and_moved_memory,
    excluded_by_patterns,
]


def marks(text):
    return sorted(re.findall(r"ZZ(\w+)", text))


@pytest.mark.parametrize("case", CASES)
def test_prism_counts(home, case):
    folder, sent = case(home)
    (found,) = survey([str(folder)], home / ".claude").folders
    assert marks(" ".join(one.start_text for one in found.loaded.values())) == sorted(sent.split())


@pytest.mark.isolated
@pytest.mark.parametrize("case", CASES)
def test_the_client_sends(home, case):
    with Sandbox(home) as box:
        box.project, sent = case(home)
        box.run("-p", "hello")
        assert marks(json.dumps(box.requests)) == sorted(sent.split())


@pytest.mark.isolated
def test_the_client_applies_every_key_that_an_agent_is_allowed(home):
    with Sandbox(home) as box:
        keys = [*KEYS["agent"][2:], "nonsense"]
        write(box.project, {f".claude/agents/{key}.md": described(key, f"name: {key}\n{key}: x") for key in keys})
        box.run("-p", "hello", "--debug-file", log := home / "log")
        assert set(re.findall(r'does not recognize or apply: "(\w+)"', log.read_text())) == {"nonsense"}


@pytest.mark.parametrize(
    "pattern", ["**/{1..9}{1..9}{1..9}{1..9}", "**/" + "*a" * 30 + "b", "**/" + "@(" * 5000, "/\0/*"]
)
def test_a_pattern_that_cannot_be_matched_excludes_nothing(tmp_path, pattern):
    excludes = Excludes([pattern, "**/b.md"])
    assert [excludes.cover(tmp_path / name) for name in ("a" * 200, "b.md")] == [False, True]
