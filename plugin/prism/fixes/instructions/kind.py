"""A fix for what the user keeps having to say."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from prism.fixes.fix import Example, Fix, Source, fix_id
from prism.fixes.history import History
from prism.fixes.instructions.repeats import PROMPTS_READ, SESSIONS_IF_STANDING, Repeat, find_repeats, is_correction
from prism.fixes.instructions.rules import find_rules
from prism.fixes.instructions.stated import opposing, stating
from prism.fixes.instructions.terms import terms
from prism.fixes.kind import Found, Kind, pointing_at
from prism.scoring.quotes import excerpt
from prism.store.prompts import Said, latest_prompts
from prism.text.parse import parse

_MOST_SOURCES = 10
_PATH = re.compile(r"(?<![\w/.~:@-])(?:[\w-][\w.-]*/)+[\w-]+\.[a-z]{1,5}\b|(?<=`)(?:[\w-][\w.-]*/)+(?=`)")


class RepeatedInstructions(Kind):
    name = "instruction"

    def find(self, history: History) -> Iterator[Found]:
        said: dict[str, list[Said]] = defaultdict(list)
        for prompt in latest_prompts(history.database, PROMPTS_READ):
            said[prompt.home].append(prompt)
        groups: list[dict[str, Repeat]] = []
        for project, prompts in said.items():
            is_enough = project and len({prompt.session_id for prompt in prompts}) >= SESSIONS_IF_STANDING
            for repeat in find_repeats(prompts) if is_enough else ():
                standing = stating(repeat.rule, history.instructions.lines(_folders({project: repeat})))
                is_own = standing and standing.file != history.instructions.file_for("")
                if is_own or _chosen_id(repeat, project, history):
                    yield _found({project: repeat}, said, history)
                elif _names_what_is_gone(repeat, project, history):
                    continue
                elif group := next((each for each in groups if _joins(repeat, project, each)), None):
                    group[project] = repeat
                else:
                    groups.append({project: repeat})
        yield from (_found(group, said, history) for group in groups)


def _found(group: dict[str, Repeat], said: dict[str, list[Said]], history: History) -> Found:
    (first, repeat), *others = sorted(group.items(), key=lambda each: (-each[1].sessions, each[0]))
    project = "" if others or _chosen_id(repeat, "", history) else first
    prompts = sorted((p for each in group.values() for p in each.prompts), key=lambda p: p.at, reverse=True)
    shown_by = tuple(dict.fromkeys(prompt.session_id for prompt in prompts))
    quoted = sorted(prompts, key=lambda p: p.home != history.project)[:_MOST_SOURCES]
    sources = tuple(Source(p.session_id, p.turn, p.at, _quote(p, repeat)) for p in quoted)
    fix = Fix(
        id=_chosen_id(repeat, project, history) or fix_id("instruction", project, *sorted(repeat.rule.terms)),
        kind=RepeatedInstructions.name,
        title=_title(repeat),
        project=project,
        file=str(history.instructions.file_for(project)),
        line=_line(repeat),
        by="line",
        sessions=len(shown_by),
        of=sum(len(history.by_project.get(each, ())) for each in group),
        times=len(prompts),
        cost_usd=sum(prompt.usd for prompt in prompts if is_correction(prompt)) or None,
        last_seen=prompts[0].at,
        example=Example("", sources[0].quote, sources[0].quote, sources[0].session_id, sources[0].turn),
        sources=sources,
        projects=tuple(sorted(group)),
        shown_by=shown_by,
    )
    lines = history.instructions.lines(_folders(group) if not others else [""])
    standing = stating(repeat.rule, lines)
    if not standing and (opposite := opposing(repeat.rule, lines)):
        fix = pointing_at(fix, opposite, "", "says the opposite")
    return Found(fix, standing, partial(_chances, shown_by, [prompt for each in group for prompt in said[each]]))


def _chances(shown_by: Sequence[str], prompts: Sequence[Said]) -> set[str]:
    """What is said of changing code has no chance in a session that changed none."""
    editing = {prompt.session_id for prompt in prompts if prompt.edits}
    is_about_changes = 2 * len(editing.intersection(shown_by)) > len(shown_by)
    return editing if is_about_changes else {prompt.session_id for prompt in prompts}


def _folders(group: dict[str, Repeat]) -> list[str]:
    return [*group, *sorted({prompt.cwd for repeat in group.values() for prompt in repeat.prompts})]


def _line(repeat: Repeat) -> str:
    return excerpt(repeat.rule.line, 400)


def _title(repeat: Repeat) -> str:
    return "you keep asking: " + re.sub(r" \S*…$", "…", excerpt(repeat.rule.line, 43)).rstrip(".")


def _quote(prompt: Said, repeat: Repeat) -> str:
    sentences = (sentence.text for sentence in parse(prompt.text).sentences)
    return excerpt(max(sentences, key=lambda text: (len(terms(text) & repeat.rule.terms), -len(text))).rstrip("\\"))


def _chosen_id(repeat: Repeat, project: str, history: History) -> str | None:
    """The wording that stands for a rule changes as it is said again, and the choice holds for them all."""
    for choice in history.choices.values():
        if (choice.kind, choice.project) == (RepeatedInstructions.name, project) and (
            choice.line == _line(repeat) or any(map(repeat.rule.agrees, find_rules(parse(choice.line))))
        ):
            return choice.id
    return None


def _joins(repeat: Repeat, project: str, group: dict[str, Repeat]) -> bool:
    return project not in group and repeat.rule.agrees(next(iter(group.values())).rule)


def _names_what_is_gone(repeat: Repeat, project: str, history: History) -> bool:
    paths = _PATH.findall(repeat.rule.line) if history.is_there(project) and not repeat.rule.refused else ()
    folders = [each for each in _folders({project: repeat}) if history.is_there(each)]
    return any(not any(os.path.lexists(f"{folder}/{path}") for folder in folders) for path in paths)
