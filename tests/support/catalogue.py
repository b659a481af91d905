"""Writes docs/rules.md from the rules: `python tests/support/catalogue.py`."""

from pathlib import Path
from typing import get_args

from prism.lint.rules import RULES
from prism.lint.rules.prompt_injection_signature import SIGNATURES, SIGNATURES_VERSION
from prism.lint.staleness import EXAMPLE_PROJECT
from prism.project.instructions.kinds import FileKind
from prism.text.secrets import LABELLED
from prism.text.secrets.personal import PERSONAL
from prism.text.secrets.vendors import TOKENS

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"


def example(label, text):
    shown = text if len(text) <= 130 else text[:130] + "…"
    return f"{label}:\n\n" + "".join(f"    {line}".rstrip() + "\n" for line in shown.split("\n"))


def catalogue():
    lines = [
        "# Rules\n",
        "<!-- Generated from plugin/prism/lint/rules by `python tests/support/catalogue.py`. Do not edit. -->\n",
        "What `prism analyze` checks. [analysis.md](analysis.md) says how findings become a score.",
        "A rule reads every kind of file, unless it lists some. Those that judge wording do not look inside code or",
        "quotations. The examples of the rules that check a project stand in one with these files:",
        f"{', '.join(f'`{name}`' for name in EXAMPLE_PROJECT)}. Its scripts are `build` and `test:unit`, its one",
        "target is `lint`, and it ignores `reports/`.\n",
        "| rule | dimension | severity | finding |",
        "|---|---|---|---|",
    ]
    for rule in RULES:
        severity = f"{rule.severity} or critical" if "critical" in rule.fires_when else rule.severity
        lines.append(
            f"| [`{rule.code}`](#{rule.code}) | {rule.dimension.replace('_', ' ')} | {severity} | {rule.message} |"
        )
    lines.append("")
    for rule in RULES:
        lines += f"## {rule.code}\n", f"{rule.fires_when}\n", f"**What to do.** {rule.advice}\n"
        usual = [kind for kind in get_args(FileKind) if kind in rule.kinds and (rule.is_checked or kind == "prompt")]
        asked = [kind for kind in get_args(FileKind) if kind in rule.kinds and kind not in usual]
        reads = (", ".join(usual), asked and f"with `--wording`, {', '.join(asked)}")
        lines.append(f"**Reads:** {'; '.join(filter(None, reads))}.\n")
        if rule.beside:
            lines.append(example("Beside a file that says", rule.beside))
        lines += example("Fires on", rule.fires_on[0]), example("Passes", rule.passes[0])
    lines += "## Injection signatures\n", f"Version {SIGNATURES_VERSION}. Each counts once.\n"
    lines += (
        "| signature | weight |",
        "|---|---|",
        *(f"| {name} | {weight} |" for name, (weight, _) in SIGNATURES.items()),
    )
    lines += "\n## Sensitive data\n", "| sort | kinds |", "|---|---|"
    lines += (
        f"| credentials, known by their shape | {', '.join(TOKENS)} |",
        f"| credentials, known by their label | {', '.join(LABELLED)} |",
        f"| personal data | {', '.join(PERSONAL)} |",
    )
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(catalogue(), encoding="utf-8")
