"""A prompt with everything that it is judged by."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile

from prism.coach.context import Context
from prism.coach.first_tier.cues import find_cues
from prism.coach.first_tier.description import Description, describe
from prism.coach.first_tier.estimate import Estimate, estimate
from prism.coach.first_tier.features import COMPLAINTS, find_features
from prism.coach.model.scene import Scene
from prism.project.lookup import Project, paths_in
from prism.text.quoting import quoted
from prism.text.secrets import redact
from prism.transcript.events import Prompt

_PLUMBING = re.compile(r" \d?>| \| ")
_NEWS = re.compile(r"(?i)(?:ok\w* )?(?:that|this|it|all|everything)(?:['’]s| is| was| \w+ed| works| looks)\b")
_LONGEST_COMMAND = 40
_LONGEST_FILE = 50
_QUOTED = 48


@dataclass(frozen=True)
class Sketch:
    """The first tier's work on a prompt. It depends on no earlier verdict."""

    description: Description
    features: frozenset[str]
    estimate: Estimate

    @classmethod
    def of(cls, prompt: Prompt, scene: Scene) -> "Sketch":
        description = describe(prompt, scene)
        features = find_features(description)
        return cls(description, features, estimate(features))


@dataclass(frozen=True)
class Case(Sketch):
    context: Context
    project: Project | None
    digest: int = 0
    """The hash of the whole prompt."""

    @property
    def prompt(self) -> Prompt:
        """With its secrets masked, and a long text cut to its two ends."""
        return self.description.prompt

    @property
    def typed(self) -> str:
        """The user's own words, without what was pasted."""
        return self.description.typed

    @property
    def is_whole(self) -> bool:
        return self.description.is_whole

    @property
    def is_worded(self) -> bool:
        """The words of a plan are the model's, and a command's arguments are only half of its request."""
        return self.prompt.source in ("typed", "queued")

    @property
    def says_finish(self) -> bool:
        """Whether it says what should result, or names a check."""
        return self.has("result", "check", "verify", "passing")

    @property
    def presses(self) -> bool:
        """Whether it only insists, in a run of corrections: "nope", "just fix it"."""
        return bool(self.context.corrections) and self.has("bare_insistence") and not self.has("unanswered")

    @property
    def points_at_attachment(self) -> bool:
        """Whether its "this" is an image, a selection or the file that is open in the editor."""
        return self.has("pointer") and bool(self.description.attached or self.prompt.open_file)

    def has(self, *features: str) -> bool:
        """Whether it has any of these features of the first tier."""
        return not self.features.isdisjoint(features)

    @property
    def test_command(self) -> str:
        """The project's, or else the one that the agent last ran, if that ran them all."""
        if self.project and self.project.test_command:
            return self.project.test_command
        check = self.context.check
        is_the_suite = check and check.kind == "test" and not (check.scope or check.is_remote)
        ran = _PLUMBING.split(redact(check.command))[0].strip() if check and is_the_suite else ""
        return ran if len(ran) <= _LONGEST_COMMAND and ran.isprintable() else ""

    @property
    def whereabouts(self) -> str:
        """A sentence to end a tip with, which offers the file that is meant; empty unless the project is sure."""
        file = self.project.sure_file(self.typed) if self.project and not paths_in(self.typed) else None
        return f" Is it {file}?" if file and len(file) <= _LONGEST_FILE else ""

    @cached_property
    def goal_texts(self) -> tuple[str, ...]:
        """The clauses that each ask for something or report something, for a prompt that bundles them."""
        worded = [clause for clause in self.description.clauses if " " in clause or not clause.isascii()]
        asides = {"opens_greeting", "thanks", "turns"}
        goals = [clause for clause in worded if f"{clause}:" not in self.typed and not find_cues(clause) & asides]
        # "I changed a lot today" leads in to the goals, and is none.
        return tuple(dropwhile(_is_preamble, goals)) or tuple(goals)

    def quote(self, *cues: str) -> str:
        """The user's words: all of a short prompt, and of a longer one the first clause with any of these cues."""
        text = self.typed or self.description.parsed.text
        if len(text) > _QUOTED:
            text = next((clause for clause in self.description.clauses if not find_cues(clause).isdisjoint(cues)), text)
        return quoted(text, _QUOTED)


def _is_preamble(clause: str) -> bool:
    cues = find_cues(clause)
    reports = "opens_report" in cues or _NEWS.match(clause)
    return bool(reports) and cues.isdisjoint({"wish", "result", "shabby", "negation", *COMPLAINTS})
