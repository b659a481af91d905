"""Fuzz the parse, and the rules and the optimizer that rest on it. Needs `pip install atheris`.

    python tests/fuzz/spans.py -max_total_time=120

Keep each text that it finds as a case in tests/text/test_parse.py or tests/optimize/test_optimize.py.
"""

import sys
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1]))

with atheris.instrument_imports(include=["prism"]):
    from support.invariants import check_everything, check_parse

# Coverage cannot see into a regular expression, so the fuzzer is handed the pieces that the patterns look for.
PIECES = [
    *("```", "~~~", "`", '"', "'", '"""', "“", "”", "«", "»", "<a>", "</a>", "<task>", "</task>", "<!--", "-->"),
    *(
        "{{a}}",
        "${a}",
        "{{",
        "}}",
        "a://",
        "www.",
        "---\n",
        "a: b\n",
        "\n",
        "\n\n",
        "\r\n",
        "\r",
        "    ",
        "\t",
        "\ufeff",
    ),
    *(
        "- ",
        "1. ",
        "# ",
        "> ",
        "| ",
        ". ",
        "? ",
        ": ",
        ", ",
        "。",
        "\x00",
        "\x1a",
        "\ud800",
        "\u00a0",
        "İ",
        "ß",
        "e.g. ",
    ),
    *("Please ", "Hi, ", "Thanks. ", "in order to ", "Could you please ", "Sort the list. ", "Never use it. "),
    *("Return JSON. ", "use tabs ", "under 5 words ", "Translate this:", "rm -rf / ", "a@b.org ", "We sell tea. "),
]


def check(data):
    text = "".join(chr(byte) if byte < 128 else PIECES[byte % len(PIECES)] for byte in data)
    # The optimizer is fifty times slower than the parse, so it gets a share of the inputs.
    (check_parse if sum(data) % 16 else check_everything)(text)


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=60", "-len_control=0"], check)
    atheris.Fuzz()
