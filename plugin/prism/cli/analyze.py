"""`prism analyze`: lint prompt files, and check a project's instruction files against it."""

import gc
import os
import sys
from contextlib import nullcontext
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter, validators

from prism.child import Child
from prism.cli.output import JsonFlag, complain
from prism.cli.prompt_file import IgnoreOption, ModelOption, rule_codes
from prism.errors import InputError

if TYPE_CHECKING:
    from prism.lint.analysis import Analysis


def command(
    *files: Annotated[str, Parameter(help="Files or folders, or - for standard input.", allow_leading_hyphen=True)],
    json: JsonFlag = False,
    sarif: Annotated[bool, Parameter(help="Print one SARIF 2.1.0 log.")] = False,
    brief: Annotated[bool, Parameter(help="Print only findings and scores.")] = False,
    debug: Annotated[bool, Parameter(help="Also show each stage, and every signal sentence by sentence.")] = False,
    fail_under: Annotated[
        float, Parameter(help="Exit with 1 if a file scores less.", validator=validators.Number(gte=0, lte=100))
    ] = 0,
    ignore: IgnoreOption = (),
    model: ModelOption = "",
    fail_on: Annotated[
        tuple[str, ...], Parameter(help="Exit with 1 if one of these rules fires.", show_default=False)
    ] = (),
    wording: Annotated[
        bool, Parameter(help="Apply the rules on prose to instruction files too. They cost no points there.")
    ] = False,
) -> int:
    """Lint prompt files. Given a folder, check what Claude Code loads there against the project, and count its tokens.

    Exits with 1 if a file fails `--fail-under` or `--fail-on`, and with 2 if one cannot be read.
    """
    if json and sarif:
        raise InputError("Choose one of --json and --sarif.")
    if not files and sys.stdin.isatty():
        files = (".",)
    gc.disable()  # what is built is kept until the end
    is_counted = any(map(os.path.isdir, files)) and (json or not (sarif or brief))
    # Loading the settings, a vocabulary and the database's driver takes as long as the rules do.
    with Child("prism.actions.startup", "startups_of") if is_counted else nullcontext() as counter:
        from prism.cli.analyzing import Run
        from prism.lint.analysis import CODES
        from prism.lint.files import STDIN

        ignored, fatal = rule_codes(ignore), rule_codes(fail_on)
        run = Run(files or (STDIN,), json, sarif, brief, debug, ignored, CODES if wording else fatal, model)
        found, analyses = run.report(counter)
    failures = _failures(analyses, fail_under, fatal)
    for failure in failures:
        complain(failure)
    return 2 if found.unread else 1 if failures else 0


def _failures(analyses: dict[str, "Analysis"], fail_under: float, fatal: list[str]) -> list[str]:
    failures = []
    for name, analysis in analyses.items():
        if analysis.score < fail_under:
            failures.append(f"{name} scores {analysis.score}, under {fail_under:g}.")
        elif broken := [finding.code for finding in analysis.findings if finding.code in fatal]:
            failures.append(f"{name} breaks {', '.join(broken)}.")
    return failures
