"""`prism optimize`: rewrite a prompt file and lose nothing."""

import stat
import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from prism.actions.counting import counting_model
from prism.cli.output import JsonFlag, complain, say, say_json
from prism.cli.prompt_file import IgnoreOption, ModelOption, rule_codes
from prism.config import load_settings
from prism.errors import InputError
from prism.lint.files import STDIN, label, read_prompt
from prism.lint.survey import survey
from prism.optimize.selection import Goal, Mode, optimize
from prism.paths import load_paths
from prism.private_files import write_atomically
from prism.text.clean import printable
from prism.text.secrets import redact
from prism.views.document import as_text
from prism.views.optimization import diff_text, optimization_data, optimization_view


def command(
    file: Annotated[str, Parameter(help="A prompt file, or - for standard input.", allow_leading_hyphen=True)] = STDIN,
    /,
    *,
    mode: Annotated[Mode | None, Parameter(help="Take this mode's rewrite, if it passes verification.")] = None,
    goal: Annotated[Goal, Parameter(help="What to choose by, with no --mode.")] = "balanced",
    diff: Annotated[bool, Parameter(help="Print a diff in place of the rewrite.")] = False,
    write: Annotated[bool, Parameter(help="Save the rewrite over the file.")] = False,
    json: JsonFlag = False,
    ignore: IgnoreOption = (),
    model: ModelOption = "",
) -> None:
    """Rewrite a prompt and lose nothing. For a CLAUDE.md, also say what would save tokens.

    The rewrite goes to standard output, and the report to standard error.
    """
    if write and file == STDIN:
        raise InputError("--write needs a file.")
    codes, model = rule_codes(ignore), counting_model(model, load_settings())
    original = read_prompt(file)
    targets = survey([file], load_paths().claude, alone=True).targets if file != STDIN and Path(file).is_file() else []
    surroundings = targets[0].surroundings if targets else None
    result = optimize(original, mode=mode, goal=goal, model=model, ignore=codes, surroundings=surroundings)
    if write and result.text != original:
        _save(Path(file).resolve(), result.text)
    if json:
        say_json(optimization_data(label(file), original, result, model))
        return
    if diff:
        say(diff_text(label(file), original, result.text).removesuffix("\n"))
    # A pipe gets the text even where it is unchanged, since what comes out may be saved or sent.
    elif not write and (result.text != original or not sys.stdout.isatty()):
        _print_rewrite(result.text)
    sys.stdout.flush()
    print(f"\n{as_text(optimization_view(result, model))}", file=sys.stderr)


def _save(file: Path, text: str) -> None:
    permissions = stat.S_IMODE(file.stat().st_mode)
    write_atomically(file, text.encode())
    file.chmod(permissions)


def _print_rewrite(text: str) -> None:
    line_end = "\r\n" if "\n" in text else "\r"
    shown = line_end.join(map(printable, redact(text).split(line_end)))
    if sys.stdout.isatty():
        say(shown.replace(line_end, "\n").removesuffix("\n"))
    else:  # on its way to a file, whatever the console's encoding is
        sys.stdout.buffer.write(shown.encode())
    if shown != text:
        complain("This copy has secrets masked and control characters dropped. --write keeps every byte.")
