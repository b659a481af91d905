"""Usage limits in words."""

_NAMES = {
    "five_hour": "the five-hour limit",
    "seven_day": "the weekly limit",
    "seven_day_opus": "the weekly limit for Opus",
    "seven_day_sonnet": "the weekly limit for Sonnet",
    "monthly_spend": "the monthly spend limit",
}


def limit_name(kind: str) -> str:
    return _NAMES.get(kind, "a weekly limit" if kind.startswith("seven_day") else "a usage limit")
