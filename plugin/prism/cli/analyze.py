"""`prism analyze`: lint prompt files."""

import io
import sys
from typing import Annotated

from cyclopts import Parameter, validators

from prism.cli.output import JsonFlag, complain, say, say_json
from prism.cli.prompt_file import STDIN, IgnoreOption, ModelOption, counting_model, ignored_codes, label, read_prompt
from prism.config import load_settings
from prism.errors import InputError
from prism.frameworks import Thresholds, fit
from prism.lint import Analysis, analyze
from prism.text.parse import parse
from prism.views.analysis import analysis_data, analysis_view, debug_view, finding_lines, score_line
from prism.views.document import as_text
from prism.views.sarif import sarif_log


def command(
    *files: Annotated[str, Parameter(help="Prompt files, or - for standard input.", allow_leading_hyphen=True)],
    json: JsonFlag = False,
    sarif: Annotated[bool, Parameter(help="Print one SARIF 2.1.0 log.")] = False,
    brief: Annotated[bool, Parameter(help="Print only findings and scores.")] = False,
    debug: Annotated[bool, Parameter(help="Also show each stage, and every signal sentence by sentence.")] = False,
    fail_under: Annotated[
        float, Parameter(help="Exit with 1 if a file scores less.", validator=validators.Number(gte=0, lte=100))
    ] = 0,
    ignore: IgnoreOption = (),
    model: ModelOption = "",
) -> int:
    """Lint prompt files: rules, framework fit, tokens and cost.

    Exits with 1 if a file scores under `--fail-under`, and with 2 if one cannot be read.
    """
    if json and sarif:
        raise InputError("Choose one of --json and --sarif.")
    if not files and sys.stdin.isatty():
        raise InputError("Name a file to analyze, or - for standard input.")
    settings, codes = load_settings(), ignored_codes(ignore)
    model = counting_model(model, settings)
    analyses: dict[str, Analysis] = {}
    unread: list[str] = []
    for file in dict.fromkeys(files or (STDIN,)):
        try:
            parsed = parse(io.StringIO(read_prompt(file).removeprefix("\ufeff"), newline=None).read())
        except InputError as error:
            complain(str(error))
            unread.append(str(error))
            continue
        name = label(file)
        analysis = analyses[name] = analyze(parsed, model=model, ignore=codes)
        if sarif:
            continue
        frameworks = fit(parsed, Thresholds(settings.sentence_threshold, settings.detection_threshold))
        if json:
            say_json(analysis_data(name, analysis, frameworks, model, debug=debug))
            continue
        say("\n".join((*finding_lines(name, analysis), score_line(name, analysis))))
        document = [] if brief else analysis_view(analysis, frameworks, model)
        if document := document + (debug_view(analysis, frameworks) if debug else []):
            say(f"\n{as_text(document)}" + "\n" * (len(files) > 1))
    if sarif:
        say_json(sarif_log(analyses, unread))
    failed = {name: analysis.score for name, analysis in analyses.items() if analysis.score < fail_under}
    for name, score in failed.items():
        complain(f"{name} scores {score}, under {fail_under:g}.")
    return 2 if unread else 1 if failed else 0
