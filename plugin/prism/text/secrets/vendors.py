"""Credentials known by their own shape, whatever stands around them."""

import re
from collections.abc import Iterator

from prism.text.patterns import Hit, Patterns, any_of
from prism.text.secrets.effort import Effort
from prism.text.secrets.judging import is_random

_BASE64 = "[A-Za-z0-9_-]"
_PEM = "[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----"

# Of services whose tokens are a prefix and a random body, and nothing more particular.
PREFIXES = r"""
    hv[sbr]\. sbp_ sb_secret_ lin_api_ lin_oauth_ ntn_ sntry[su]_ dp\.(?:pt|ct|sa|st|st\.\w+)\. AGE-SECRET-KEY-1
    ops_eyJ pscale_(?:tkn|pw|oauth)_ nf[pcou]_ vc[pkiar]_ rnd_ pul- rubygems_ sq[pua]_ CCIPAT_ bk[u]?a_ CFPAT- HRKU-
    napi_ AKCp cmVmdGtu lsv2_(?:pt|sk)_ pcsk_ tvly- fw_ csk- jina_ tgp_v1_ wandb_v1_ rpa_ e2b_ ph[xs]_ pnu_ xau_ sgp_
    tfp_ waka_ duffel_(?:live|test)_ shippo_(?:live|test)_ EZ[AT]K FLWSECK(?:_TEST)?- pdl_(?:live|sdbx)_apikey_
    tr_(?:dev|prod|pat)_ access-(?:sandbox|production)- signkey-(?:prod|test)- sk-lf- sk_ sk- ABSK AQVN 1//0 sha256~
    cf(?:k|ut|at)_ glagent-
"""

TOKENS = {
    "private key": rf"-----BEGIN{_PEM}(?:(?:[\w\s+/=:,.()\\\"'>#]|-[\w\s])*-----END{_PEM}"
    r"|(?:(?:\s|\\[rn])+[\w+/=]{16,})*)",
    "AWS access key": r"\b(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b",
    "Google API key": rf"\bAIza{_BASE64}{{30,}}",
    "Google OAuth credential": rf"\b(?:ya29\.[\w.-]{{30,}}|GOCSPX-{_BASE64}{{20,}})",
    "Azure key": r"\b(?:AccountKey|SharedAccessKey)=(?P<hit>[A-Za-z0-9+/]{30,}=*)",
    "DigitalOcean token": r"\bdo[opr]_v1_[a-f0-9]{40,}",
    "Alibaba Cloud key": r"\bLTAI[A-Za-z0-9]{16,}",
    "GitHub token": r"\b(?:gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,})",
    "GitLab token": rf"\bgl(?:pat|dt|rt|ptt|cbt|oas)-{_BASE64}{{20,}}(?:\.\w+)*",
    "Atlassian token": r"\bAT(?:ATT|CTT|BB)[\w=-]{28,}",
    "Anthropic key": rf"\bsk-ant-{_BASE64}{{20,}}",
    "OpenRouter key": r"\bsk-or-v1-[A-Za-z0-9]{30,}",
    "OpenAI key": rf"\bsk-(?:(?:proj|svcacct|admin)-{_BASE64}{{20,}}|[A-Za-z0-9]{{20,}})",
    "Hugging Face token": r"\bhf_[A-Za-z0-9]{30,}",
    "model provider key": r"\b(?:gsk_|xai-|pplx-|r8_|nvapi-)[A-Za-z0-9]{30,}[\w-]*",
    "Stripe key": r"\b(?:[sr]k_(?:live|test)_|whsec_)[A-Za-z0-9]{16,}",
    "Square token": rf"\bsq0(?:atp|csp)-{_BASE64}{{22,}}",
    "Braintree token": r"\baccess_token\$production\$[a-z0-9]{16}\$[a-f0-9]{32}",
    "Shopify token": r"\bshp(?:at|ca|pa|ss)_[a-fA-F0-9]{32}",
    "Slack token": r"\b(?:xox[abeoprs]|xapp)-\d[A-Za-z0-9-]{10,}",
    "webhook secret": r"(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/(?P<hit>[\w/-]{30,})",
    "key in a URL": r"(?:infura\.io/(?:ws/)?v3|alchemy(?:api)?\.(?:com|io)/v2|quiknode\.pro|rpc\.ankr\.com/\w+"
    r"|hc-ping\.com|IncomingWebhook|ifttt\.com/trigger/\w+/with/key|/bot/v2/hook|exchangerate-api\.com/v6)/(?P<hit>[\w-]{20,})",
    "SendGrid key": rf"\bSG\.{_BASE64}{{16,}}\.{_BASE64}{{16,}}",
    "Twilio key": r"\bSK[a-f0-9]{32}\b",
    "Telegram bot token": rf"\d{{8}}:(?P<hit>AA{_BASE64}{{32,}})",
    "npm token": r"\bnpm_[A-Za-z0-9]{30,}",
    "PyPI token": rf"\bpypi-AgE{_BASE64}{{30,}}",
    "Docker token": rf"\bdckr_[po]at_{_BASE64}{{20,}}",
    "JWT": rf"\beyJ{_BASE64}{{8,600}}\.eyJ{_BASE64}{{4,}}\.{_BASE64}{{8,}}",
    "Databricks token": r"\bd(?:api|ose)[a-f0-9]{32}(?:-\d+)?",
    "Tailscale key": rf"\btskey-{_BASE64}{{20,}}",
    "Grafana token": r"\b(?:glsa_|glc_|eyJrIjoi)[\w+/]{30,}=*",
    "Figma token": rf"\bfig[dur]_{_BASE64}{{30,}}",
    "Resend key": r"\bre_[A-Za-z0-9]{8,}_[A-Za-z0-9]{20,}",
    "Postman key": r"\bPMAK-[A-Za-z0-9-]{40,}",
    "New Relic key": rf"\bNR(?:AK|AA|II|IQ|RA)-{_BASE64}{{25,}}",
    "Airtable token": r"\bpat[A-Za-z0-9]{14}\.[a-f0-9]{40,}",
    "Notion token": r"\bsecret_[A-Za-z0-9]{40,}",
    "Mailgun key": r"\bkey-[a-f0-9]{32}\b",
    "Mailchimp key": r"\b[a-f0-9]{32}-us\d\d?\b",
    "Brevo key": r"\bx(?:keysib|smtpsib)-[A-Za-z0-9-]{40,}",
    "Mapbox token": r"\bsk\.eyJ[\w.-]{30,}",
    "Fly.io token": r"\b(?:fo1_[\w-]{30,}|fm[12][ar]?_[\w+/]{40,}=*)",
    "Terraform token": r"\b[A-Za-z0-9]{14}\.atlasv1\.[\w=-]{40,}",
    "HubSpot token": r"\bpat-(?:na|eu|ap)\d-[a-f0-9-]{36}",
    "Discord bot token": rf"\b[MNO][TDjz][A-Za-z0-9]{{22,26}}\.{_BASE64}{{6}}\.{_BASE64}{{27,}}",
    "Dropbox token": rf"\bsl\.(?:u\.)?{_BASE64}{{60,}}",
    "Meta token": r"\bEAA[A-Z][A-Za-z0-9]{60,}",
    "Laravel key": r"\bbase64:[A-Za-z0-9+/]{43}=",
    "Entra client secret": r"\b[\w~.]{3}\dQ~[\w~.-]{31,}",
    "service token": rf"\b{any_of(PREFIXES)}[A-Za-z0-9][\w+=-]{{23,}}",
}

# In JSON, an address or a coloured log, what stands before a token ends in a letter or a digit.
_EDGE = r"(?:\b|_|\\[nrt]|%[0-9A-F]{2}|\[[0-9;]{0,12}m)"


def _at_any_edge(pattern: str) -> str:
    if not pattern.startswith(r"\b") or "(?P<hit>" in pattern:
        return pattern
    return f"{_EDGE}(?P<hit>{pattern[2:]})"


_TOKENS = Patterns({kind: f"(?-i:{_at_any_edge(pattern)})" for kind, pattern in TOKENS.items()})

_BLANK = re.compile(r"(?i)x{8}|0{16}|[-_]your[-_]|example(?:key)?$|placeholder|redacted")
_KEY_MATERIAL = re.compile(r"[A-Za-z0-9+/]{12}|\bMI[A-Z]\w")
# Short prefixes, which also begin ordinary names.
_NEEDS_A_RANDOM_BODY = {"service token", "Resend key", "Notion token", "Tailscale key", "Figma token", "Dropbox token"}


def find_tokens(text: str, effort: Effort) -> Iterator[Hit]:
    for count, hit in enumerate(_TOKENS.scan(text)):
        if not effort.allows(count):
            return
        token = text[hit.start : min(hit.end, hit.start + 200)]
        if hit.name == "private key":
            if _KEY_MATERIAL.search(text, hit.start, hit.end):  # code and questions name its first line too
                yield hit
        elif not (_BLANK.search(token) or (hit.name in _NEEDS_A_RANDOM_BODY and not is_random(token))):
            yield hit
