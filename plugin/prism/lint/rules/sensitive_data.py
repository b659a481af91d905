from collections.abc import Iterator

from prism.lint.reading import Reading
from prism.lint.rule import Offence, Rule
from prism.text.secrets import find_credentials, find_shaped


def check(reading: Reading) -> Iterator[Offence]:
    if reading.surroundings.kind != "prompt":
        # Such a file is full of addresses, passwords and keys that are made up for local runs.
        yield from (Offence(one.start, one.end, severity="critical") for one in find_shaped(reading.parsed.text))
        return
    masked = reading.parsed.secrets
    # More is masked than is worth a finding.
    if any(secret.credential for secret in masked):
        for secret in find_credentials(reading.parsed.text):
            yield Offence(secret.start, secret.end, severity="critical")
    yield from (Offence(secret.start, secret.end) for secret in masked if not secret.credential)


RULE = Rule(
    code="sensitive_data",
    stage="security",
    dimension="security",
    severity="warning",
    message="Sensitive data",
    advice="Take it out and use a variable. Rotate a credential that has been shared.",
    fires_when="A credential (critical) or personal data (warning) appears anywhere, front matter and code "
    "included. In any file but a prompt, only a credential that is known by its shape counts. Evidence is masked.",
    check=check,
    is_checked=True,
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
