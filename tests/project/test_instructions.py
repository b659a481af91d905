import json
import re

import pytest

from prism.project.instructions.extensions import extension_files
from prism.project.instructions.loading import (
    file_for,
    instruction_files,
    memory_index,
    nested_files,
)
from support.client import Sandbox
from support.repositories import write

IMPORTS = """ZZroot @a1.md and @section.md#part `@code.md` (@bracket.md) @stop.md. **@bold.md** @two\\ words.md @a.png

<!-- ZZcomment @comment.md -->

```
@fence.md
```
- @item.md
"""
IMPORTED = ("section", "code", "bracket", "stop", "bold", "comment", "fence", "item", "a5")
WITH_CLAUDE_MD = {
    "CLAUDE.md": f"---\nx: ZZfront\n---\n{IMPORTS}",
    **{f"a{n}.md": f"ZZa{n} @a{n + 1}.md" for n in range(1, 5)},
    **{f"{name}.md": f"ZZ{name}" for name in IMPORTED},
    "two words.md": "ZZwords",
    "a.png": "ZZpicture",
    "AGENTS.md": "ZZagents",
    "CLAUDE.local.md": "ZZlocal @../outside.md",
    "../outside.md": "ZZoutside",
    "../.claude/CLAUDE.md": "ZZuser",
    "sub/CLAUDE.md": "ZZsub",
    "shared/r.md": "ZZlinked",
    ".claude/CLAUDE.md": "ZZdot",
    ".claude/settings.json": '{"claudeMdExcludes": ["**/left-out.md"]}',
    ".claude/rules/left-out.md": "ZZexcluded",
    ".claude/rules/a/b.md": "ZZrule",
    ".claude/rules/confined.md": "---\npaths: **/*.ts\n---\nZZconfined",
    ".claude/skills/a/SKILL.md": "---\ndescription: ZZskill use when: asked\nwhen_to_use: ZZwhen\n---\nZZbody",
    ".claude/skills/b/SKILL.md": "---\ndescription: ZZmanual\ndisable-model-invocation: true\n---\nText",
    ".claude/skills/c/SKILL.md": "---\ndescription: ZZbroken\nno key\n---\nZZfirst\n\nZZsecond",
    ".claude/skills/d/deeper/SKILL.md": "---\ndescription: ZZdeeper\n---\nText",
    ".claude/commands/git/push.md": "\ufeff---\r\ndescription: ZZcommand\r\n---\r\nText",
    ".claude/agents/a.md": "---\nname: a\ndescription: ZZagent\n---\nZZrole",
    ".claude/agents/b.md": "---\ndescription: ZZnameless\n---\nText",
}
WITH_AGENTS_MD = {"AGENTS.md": "ZZagents @i.md", "i.md": "ZZimport", "../.claude/CLAUDE.md": "ZZuser", "shared/a": ""}
WITH_OTHER_CHOICES = {
    "../.claude/settings.json": json.dumps(
        {"pluginConfigs": {"agents-md@builtin": {"options": {"instructionFiles": "claude-md-and-agents-md"}}}}
    ),
    "CLAUDE.md": 'ZZroot @a b/c.md @"d e.md"',
    "AGENTS.md": "ZZagents",
    "a b/c.md": "ZZspaced",
    "d e.md": "ZZquoted",
    "shared/a": "",
}
WITH_CLAUDE_MD_EXCLUDED = {
    "CLAUDE.md": "ZZroot",
    "AGENTS.md": "ZZagents",
    "shared/a.md": "ZZlinked",
    ".claude/settings.json": '{"claudeMdExcludes": ["**/CLAUDE.md", "**/shared/*"]}',
}
SENT = "root a1 a2 a3 a4 section stop bold words item local user linked dot rule skill when first command agent"
CASES = [
    (WITH_CLAUDE_MD, SENT),
    (WITH_AGENTS_MD, "agents import user"),
    (WITH_OTHER_CHOICES, "root agents"),
    (WITH_CLAUDE_MD_EXCLUDED, "agents"),
]


def lay_out(project, files):
    project.mkdir(exist_ok=True)
    write(project, files)
    (project / ".claude/rules").mkdir(parents=True, exist_ok=True)
    (project / ".claude/rules/linked").symlink_to("../../shared")
    return project


def marks(text):
    return set(re.findall(r"ZZ(\w+)", text))


@pytest.mark.parametrize(("files", "sent"), CASES)
def test_what_a_session_starts_with(tmp_path, files, sent):
    project, claude = lay_out(tmp_path / "project", files), tmp_path / ".claude"
    loaded = instruction_files(project, claude) + extension_files(project, claude)
    assert marks(" ".join(one.start_text for one in loaded)) == set(sent.split())


@pytest.mark.isolated
@pytest.mark.parametrize(("files", "sent"), CASES)
def test_the_client_sends_the_same(tmp_path, files, sent):
    with Sandbox(tmp_path) as box:
        lay_out(box.project, files)
        folder = re.sub(r"[^A-Za-z0-9]", "-", str(box.project))
        write(box.config, {f"projects/{folder}/memory/MEMORY.md": "ZZmemory"})
        box.run("-p", "hello")
        assert marks(json.dumps(box.requests)) == {*sent.split(), "memory"}
        assert memory_index(box.project, box.config).start_text == "ZZmemory"


def test_files_in_subfolders_load_on_demand(tmp_path):
    files = {"CLAUDE.md": "a", "web/CLAUDE.md": "@notes.md", "web/notes.md": "b", "api/AGENTS.md": "c"}
    loaded = instruction_files(write(tmp_path, files))
    nested = nested_files(tmp_path, files, loaded)
    assert [(one.path.name, one.loading) for one in nested] == [("CLAUDE.md", "demand"), ("notes.md", "demand")]


def test_loops_of_links_and_imports_end(tmp_path):
    write(tmp_path, {"CLAUDE.md": "@b.md @loop.md @\0", "b.md": "@CLAUDE.md", ".claude/rules/r.md": "r"})
    (tmp_path / ".claude/rules/again").symlink_to(".")
    (tmp_path / "loop.md").symlink_to("loop.md")
    assert [one.path.name for one in instruction_files(tmp_path)] == ["CLAUDE.md", "b.md", "r.md"]


@pytest.mark.parametrize(
    ("files", "chosen"),
    [
        ({}, "CLAUDE.md"),
        ({".claude/CLAUDE.md": "a"}, ".claude/CLAUDE.md"),
        ({"AGENTS.md": "a"}, "AGENTS.md"),
        ({"AGENTS.md": "a", "CLAUDE.md": "b"}, "CLAUDE.md"),
        ({"AGENTS.md": "a", "CLAUDE.local.md": "b"}, "CLAUDE.local.md"),
        ({"AGENTS.md": "a", "CLAUDE.md": "\ufeff# Notes\r\n\r\n@AGENTS.md\r\n"}, "AGENTS.md"),
        ({"AGENTS.md": "a", "CLAUDE.md": "@AGENTS.md\nBe brief."}, "CLAUDE.md"),
        ({"../other.md": "a", "CLAUDE.md": "@../other.md"}, "CLAUDE.md"),
    ],
)
def test_a_new_line_goes_where_the_client_reads_it(tmp_path, files, chosen):
    (project := tmp_path / "project").mkdir()
    assert file_for(write(project, files)) == project / chosen


def test_a_linked_claude_md_is_written_at_its_target(tmp_path):
    (write(tmp_path, {"AGENTS.md": "a"}) / "CLAUDE.md").symlink_to("AGENTS.md")
    assert file_for(tmp_path) == tmp_path / "AGENTS.md"
