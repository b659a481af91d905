"""The skills, commands and agents of a session, and the line that the client lists each in for the model.

All of this was seen in the requests of client 2.1.358, and tests/project/test_like_the_client.py compares the two.
"""

import math
import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from prism.project.identity import find_root, main_checkout
from prism.project.instructions.front_matter import read_front_matter
from prism.project.instructions.kinds import EXTENSION_FOLDERS
from prism.project.instructions.loading import InstructionFile, Loader, folders_down_to
from prism.project.instructions.outline import sent_text
from prism.project.instructions.settings import UP_TO_4_6, ClientSettings, SkillUse, is_on


class _Generation(NamedTuple):
    window: int
    characters_per_token: int
    bundled: tuple[int, ...]
    """About how many characters each of the client's own skills takes. The budget never cuts them."""


_BUNDLED = (1450, 1180, 1070, 700, 370, 340, 270, 250, 250, 190, 170, 90, 70)
_CURRENT, _OLDER = _Generation(1_000_000, 3, _BUNDLED), _Generation(200_000, 4, (*_BUNDLED, 800))
_SHARE_OF_WINDOW = 0.01
_LONGEST_DESCRIPTION = 1536
_HALF_LIFE_MS, _LEAST_WEIGHT = 7 * 86_400_000, 0.1


def extension_files(folder: Path, claude: Path | None = None) -> list[InstructionFile]:
    """Those that a session in `folder` finds, other than a plugin's."""
    loader, settings = Loader(), ClientSettings(folder, claude)
    if claude:
        loader.add_extensions(claude, "user", "start")
    for holder, names in _holders(folder, claude):
        loader.add_extensions(holder / ".claude", "project", "start", names)
    # Of namesakes, the user's skill wins, but the project's agent.
    agents = [one for one in reversed(loader.files) if one.kind == "agent"]
    skills = sorted(
        (one for one in loader.files if one.kind != "agent"),
        key=lambda one: (one.kind != "skill", one.owner != "user", -_depth(one)),
    )
    listed = [*_agents(agents, settings), *_within_budget(list(_skills(skills, settings)), settings)]
    by_path = {one.path: one for one in listed}
    return [by_path[one.path] for one in loader.files]


def _holders(folder: Path, claude: Path | None) -> Iterator[tuple[Path, Sequence[str]]]:
    """From the top down, each with the folders of its `.claude` that are read."""
    chain = folders_down_to(folder, claude)
    if main := main_checkout(folder):
        own = find_root(folder) / ".claude"
        yield main, [name for name in EXTENSION_FOLDERS if not os.path.lexists(own / name)]
    top = max((place for place, each in enumerate(chain) if os.path.lexists(each / ".git")), default=0)
    yield from ((each, EXTENSION_FOLDERS) for each in chain[top:])


def _depth(file: InstructionFile) -> int:
    """Of the folder that it is for."""
    return next((len(above.parts) for above in file.path.parents if above.name == ".claude"), 0)


def _agents(files: Sequence[InstructionFile], settings: ClientSettings) -> Iterator[InstructionFile]:
    denied, taken = set(settings.strings("permissions", "deny")), set()
    for file in files:
        matter = read_front_matter(file.text)
        name, description = matter.text("name"), matter.text("description")
        if not (name and description):
            yield file
        elif name in taken:
            yield replace(file, withheld="shadowed")
        elif denied & {"Agent", "Task", f"Agent({name})", f"Task({name})"}:
            yield replace(file, withheld="off")
        else:
            taken.add(name)
            yield replace(file, entry=f"- {name}: {description}")


def _skills(files: Sequence[InstructionFile], settings: ClientSettings) -> Iterator[InstructionFile]:
    """One that the model is not offered hides no namesake from it."""
    is_denied, taken = "Skill" in settings.strings("permissions", "deny"), set()
    longest = _longest(settings)
    for file in files:
        matter, override = read_front_matter(file.text), settings.value(str, "skillOverrides", file.name)
        if override == "off":
            yield replace(file, withheld="off")
        elif is_denied or override == "user-invocable-only" or is_on(matter.text("disable-model-invocation")):
            yield replace(file, withheld="manual")
        elif matter.paths:
            yield file
        elif file.name in taken:
            yield replace(file, withheld="shadowed")
        elif override == "name-only":
            taken.add(file.name)
            yield replace(file, entry=f"- {file.name}", withheld="name_only")
        else:
            taken.add(file.name)
            summary = matter.text("description") or sent_text(file.text).partition("\n")[0][:100]
            description = " - ".join(filter(None, (summary, matter.text("when_to_use"))))
            description = description if len(description) <= longest else f"{description[: longest - 1]}…"
            yield replace(file, entry=f"- {file.name}: {description}")


def _within_budget(files: list[InstructionFile], settings: ClientSettings) -> Iterator[InstructionFile]:
    """Every name is listed. The most used skills get their descriptions first, and then any that still fits."""
    room, now = _budget(settings), time.time() * 1000
    if sum(len(one.entry) + 1 for one in files if one.entry) <= room:
        yield from files
        return
    room -= sum(len(f"- {one.name}\n") for one in files if one.entry)
    for file in sorted(files, key=lambda one: -_favour(settings.skill_uses.get(one.name, SkillUse()), now)):
        description = file.entry.removeprefix(f"- {file.name}")
        if len(description) > max(room, 0):
            yield replace(file, entry=f"- {file.name}", withheld="budget")
        else:
            room -= len(description)
            yield file


def _favour(use: SkillUse, now: float) -> float:
    return use.usage_count * max(math.pow(0.5, max(now - use.last_used_at, 0) / _HALF_LIFE_MS), _LEAST_WEIGHT)


def _budget(settings: ClientSettings) -> float:
    """The characters of the list that the client's own skills leave."""
    model = settings.variable("ANTHROPIC_MODEL") or settings.value(str, "model") or ""
    generation = _OLDER if UP_TO_4_6.search(model) else _CURRENT
    window = _CURRENT.window if model.lower().endswith("[1m]") else generation.window
    window = _OLDER.window if is_on(settings.variable("CLAUDE_CODE_DISABLE_1M_CONTEXT")) else window
    key = "skillListingBudgetFraction"
    share = settings.value(float, key) or min(settings.value(int, key) or 0, 1) or _SHARE_OF_WINDOW
    fixed = settings.variable("SLASH_COMMAND_TOOL_CHAR_BUDGET")
    whole = float(fixed) if fixed.isdecimal() else 0
    bundled = sum(min(size, _longest(settings)) for size in generation.bundled)
    return (whole or share * window * generation.characters_per_token) - bundled


def _longest(settings: ClientSettings) -> int:
    return max(settings.value(int, "skillListingMaxDescChars") or 0, 0) or _LONGEST_DESCRIPTION
