"""The work of `prism analyze`, apart from its options so that counting can start before the rules are imported."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

from prism.child import Child
from prism.cli.output import complain, say, say_json
from prism.fixes.dismissals import without_dismissed
from prism.frameworks.elements import Thresholds
from prism.frameworks.scoring import Fit, fit
from prism.lint.analysis import Analysis, analyze
from prism.lint.survey import Survey, Target, survey
from prism.lint.sweep import analyze_together
from prism.optimize.prospects import best_prospect
from prism.paths import load_paths
from prism.views import analysis as view
from prism.views.document import as_text
from prism.views.sarif import sarif_log
from prism.views.startup import Startup, startup_data, startup_view

if TYPE_CHECKING:
    from prism.config import Settings

_NOT_COUNTED = "The tokens could not be counted. `prism analyze --brief` does without them."


@dataclass
class Run:
    files: Sequence[str]
    json: bool
    sarif: bool
    brief: bool
    debug: bool
    ignored: Sequence[str]
    wording: Sequence[str]
    model_option: str

    def report(self, counter: Child | None) -> tuple[Survey, dict[str, Analysis]]:
        """Prints it. `counter` is given where the folders' tokens are wanted."""
        paths = load_paths()
        found = survey(self.files, paths.claude)
        if counter:
            counter.call(found.folders, self.model_option)
        counted = partial(counter.answer, _NOT_COUNTED) if counter else list[Startup]
        found.targets = without_dismissed(found.targets, paths)
        for problem in found.unread:
            complain(problem)
        swept = {one.name for one in found.targets if found.folders and one.name not in self.files and not self.debug}
        in_full = {one.name for one in found.targets if not (self.sarif or self.brief or one.name in swept)}

        def analyzed(one: Target, also_ignored: Sequence[str]) -> Analysis:
            model = self._model if self.json or one.name in in_full else None
            ignore = (*self.ignored, *also_ignored)
            return analyze(one.parsed, model=model, ignore=ignore, surroundings=one.surroundings, wording=self.wording)

        analyses = analyze_together(found.targets, self.files, analyzed)
        if self.sarif:
            say_json(sarif_log(analyses, found.unread))
            for remark in view.dismissed_view(found.targets):
                complain(as_text([remark]))
        elif self.json:
            self._print_json(found, analyses, counted())
        else:
            self._print_text(found, analyses, swept, counted)
        return found, analyses

    def _print_json(self, found: Survey, analyses: dict[str, Analysis], startups: list[Startup]) -> None:
        if not (found.targets or found.unread):
            complain("There is no instruction file to analyze.")
        for target in found.targets:
            data = view.analysis_data(target, analyses[target.name], self._fit(target), self._model, debug=self.debug)
            # Every line stays a file's result, so a folder's figures go with the first.
            extra = {"startup": list(map(startup_data, startups))} if startups and target is found.targets[0] else {}
            say_json(data | extra)

    def _print_text(
        self, found: Survey, analyses: dict[str, Analysis], swept: set[str], counted: Callable[[], list[Startup]]
    ) -> None:
        prospect = None if self.brief else best_prospect(found.targets, self.files, self.ignored)
        startups = counted()
        for target in found.targets:
            analysis = analyses[target.name]
            say("\n".join(view.brief_lines(target.name, analysis)))
            if target.name not in swept and (self.debug or not self.brief):
                frameworks = self._fit(target)
                document = [] if self.brief else view.analysis_view(analysis, frameworks, self._model)
                say(f"\n{as_text(document + (view.debug_view(analysis, frameworks) if self.debug else []))}")
                if target is not found.targets[-1]:
                    say()
        closing = view.advice_view(one for name, one in analyses.items() if name in swept) if startups else []
        closing += view.dismissed_view(found.targets)
        closing += [block for startup in startups for block in startup_view(startup)]
        if closing := closing + view.prospect_view(prospect):
            say("\n" * bool(analyses) + as_text(closing))

    def _fit(self, target: Target) -> Fit:
        return fit(target.parsed, Thresholds(self._settings.sentence_threshold, self._settings.detection_threshold))

    @cached_property
    def _settings(self) -> "Settings":
        """Importing them is a quarter of the time that a small project takes, and its findings need none."""
        from prism.config import load_settings

        return load_settings()

    @cached_property
    def _model(self) -> str:
        from prism.actions.counting import counting_model

        return counting_model(self.model_option, self._settings)
