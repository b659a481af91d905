from collections.abc import Iterator

from prism.lint.reading import Reading
from prism.lint.rule import Offence, Rule


def check(reading: Reading) -> Iterator[Offence]:
    for secret in sorted(reading.parsed.secrets, key=lambda secret: not secret.credential):
        yield Offence(secret.start, secret.end, severity="critical" if secret.credential else None)


RULE = Rule(
    code="sensitive_data",
    stage="security",
    dimension="security",
    severity="warning",
    message="Sensitive data",
    advice="Take it out and use a variable. Rotate a credential that has been shared.",
    fires_when="A credential (critical) or personal data (warning) appears anywhere, front matter and code "
    "included. Evidence is masked.",
    check=check,
    fires_on=(
        "Send the invoice to ada@example.org.",
        "Clone it with gh" + "p_" + "a1B2" * 9,
        "```\nDB=postgres://app:" + "s3cr3tpw" + "@db/app\n```",
    ),
    passes=(
        "Send the invoice to the address in `$BILLING_EMAIL`.",
        "Set API_KEY=your-api-key-here.",
        "Revert commit 3f786850e387550fdab836ed7e6dc881de23001b.",
    ),
)
