import json

import pytest

from prism.optimize.selection import optimize
from prism.text.tokens import estimate_tokens
from support.repositories import write

FENCE = "```sh\n" + "".join(f"docker compose run --rm step-{n} --verbose\n" for n in range(4)) + "```\n"
WEB = "## Components\n\n" + "".join(
    f"Each part of kind {n} is kept in `web/{name}.tsx` with its styles.\n" for n, name in enumerate("abab")
)
FILES = {"web/a.tsx": "", "web/b.tsx": "", **{f"api/{n}.py": "" for n in range(5)}}
OPENING = "# Shop\n\nThe shop sells seeds and bulbs to gardeners in three countries.\n\n"


@pytest.fixture
def optimized(prism, tmp_path):
    def run(text, **others):
        write(tmp_path, {**FILES, "CLAUDE.md": text, **others})
        return json.loads(prism("optimize", "--json", "CLAUDE.md", cwd=tmp_path).stdout)

    return run


def test_a_section_that_stands_twice_is_removed(optimized):
    once = f"{OPENING}## Release\n\n{FENCE}\n## Other\n\nNothing else.\n"
    result = optimized(f"{once}\n## Release\n\n{FENCE}".replace("\n", "\r\n"))
    assert result["text"] == once.replace("\n", "\r\n")
    assert result["after"]["tokens"]["count"] < result["before"]["tokens"]["count"] - 40
    assert optimized(result["text"])["changes"] == []


def test_what_takes_judgement_is_offered_with_its_saving_and_not_done(optimized):
    said = "Every price is kept in whole cents, and is rounded only when it is shown to a customer on the page.\n"
    text = f"{OPENING}{said}\n## Release\n\n{FENCE}\n## Hotfix\n\n{FENCE}\n{WEB}"
    result = optimized(text, **{".claude/rules/money.md": said})
    assert result["text"] == text
    assert [(one["kind"], one["line"], one["tokens"], one["destination"]) for one in result["offers"]] == [
        ("one_folder", 25, estimate_tokens(WEB.strip()), "web/CLAUDE.md"),
        ("repeated_block", 18, estimate_tokens(FENCE.strip()), None),
        ("in_another_file", 5, estimate_tokens(said.strip()), None),
    ]


def test_a_diagram_of_bare_names_is_offered(optimized):
    diagram = "```\napi/\n" + "".join(f"├── module{n}.py\n" for n in range(12)) + "```\n"
    assert [one["kind"] for one in optimized(OPENING + diagram)["offers"]] == ["diagram"]


def test_one_token_is_not_worth_a_rewrite(prism, tmp_path):
    text = f"{OPENING}Please  keep prices in cents.\n"
    run = prism("optimize", "--write", "CLAUDE.md", cwd=write(tmp_path, {"CLAUDE.md": text}))
    assert (tmp_path / "CLAUDE.md").read_text() == text
    assert "Nothing here would save tokens" in run.stderr


def test_lines_that_end_in_a_carriage_return_stay_lines(prism, tmp_path):
    text = "List the planets.\rGive their  masses.\r\r\r\rUse a table.\r"
    rewrite = "List the planets.\rGive their masses.\r\rUse a table.\r"
    assert optimize(text, mode="conservative").text == rewrite
    run = prism("optimize", "--mode", "conservative", "old.txt", cwd=write(tmp_path, {"old.txt": text}))
    assert run.stdout == rewrite.replace("\r", "\n")


@pytest.mark.parametrize("indent", ["", "  "])
def test_a_second_copy_is_removed_whole_however_its_heading_is_indented(optimized, indent):
    once = f"{OPENING}## Release\n\n{FENCE}\n## Other\n\nNothing else.\n"
    assert optimized(f"{once}\n{indent}## Release\n\n{FENCE}")["text"] == once
