"""Settings: one TOML file, with `PRISM_<NAME>` overriding each entry."""

import getpass
import hashlib
import os
import re
import tomllib
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from prism.errors import SettingsError
from prism.nearest import nearest
from prism.paths import Paths, load_paths

Seconds = Annotated[float, Field(gt=0, le=30 * 86400)]
Percent = Annotated[float, Field(ge=0, le=100)]

_RATE = r" *\d{1,6}(?:\.\d+)? *"
_PRICE = re.compile(rf".+={_RATE}/{_RATE}(?:/{_RATE}/{_RATE})?")


def _user_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no passwd entry
        return str(os.geteuid())


class Settings(BaseModel):
    """Each field's docstring is its line in `prism config` and in docs/settings.md."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True, allow_inf_nan=False)

    coaching: Literal["tips", "score", "off"] = "tips"
    """`tips` speaks only when it has one, `score` shows the PQ of every request, `off` says nothing."""

    coach_model: bool = True
    """Judge prompts with the small local model. Without it, fitted patterns alone give kind, PQ and tips."""

    coach_model_wait_ms: int = Field(55, ge=0, le=10_000)
    """How long a prompt that may merit a tip waits for that model, before the patterns decide alone."""

    hold_credentials: bool = True
    """Hold back a prompt that surely holds a credential. Sending it again unchanged lets it through."""

    llm: Literal["off", "api", "claude"] = "off"
    """Who scores sessions: the heuristic alone, the Anthropic API, or `claude -p` on your subscription."""

    llm_model: str = ""
    """The model that scores sessions. Empty means the newest Sonnet whose every rate is known."""

    llm_base_url: str = ""
    """Where requests go. Empty means Anthropic's API. Recorded when the model is turned on."""

    llm_key_fingerprint: str = ""
    """A hash of the one API key that may be used, recorded when the model is turned on. The key is never stored."""

    llm_transcript_tokens: int = Field(12_000, ge=1_000, le=150_000)
    """A longer transcript is condensed to about this many tokens."""

    llm_timeout_seconds: Seconds = 90
    """How long to wait for the model."""

    daily_budget_usd: float = Field(1.0, ge=0)
    """The most spent on the model in one day."""

    database_url: str = Field("", repr=False)
    """Your own Postgres. Empty means the embedded one."""

    team_url: str = Field("", repr=False)
    """The team's Postgres, which receives scores without text."""

    org_id: str = Field("local", min_length=1)
    """Your organisation's name in score rows."""

    developer_id: str = Field(default_factory=_user_name, min_length=1)
    """Your name in score rows."""

    team_share_text: bool = False
    """Also send notes and project names to the team's database."""

    retention_days: int = Field(0, ge=0, le=36_500)
    """Delete sessions older than this. 0 keeps them."""

    exclude_projects: tuple[str, ...] = ()
    """Folders, or glob patterns, whose sessions are neither stored nor sent. Commas separate them in a variable."""

    prices: tuple[str, ...] = ()
    """Your own prices in dollars for a million tokens, each as `MODEL=INPUT/OUTPUT[/CACHE_READ/CACHE_WRITE]`."""

    cost_model: str = ""
    """The model whose tokenizer and prices `analyze`, `optimize` and the advisor use. Empty means that Sonnet."""

    download_vocabulary: bool = True
    """Fetch tiktoken's vocabularies in the background. Without them, tokens are estimated from characters."""

    sentence_threshold: Percent = 15
    """Framework fit: a sentence counts toward an element above this score."""

    detection_threshold: Percent = 20
    """Framework fit: an element is detected above this score."""

    session_idle_seconds: Seconds = 600
    """A session that has not ended is scored once its transcript has been still this long."""

    rescan_seconds: Seconds = 900
    """How often to look for sessions that the file watcher missed, and to retry what failed."""

    daemon_idle_seconds: Seconds = 8 * 3600
    """The daemon and the embedded database stop after this long with no prompt, once no session is open."""

    @field_validator("exclude_projects", "prices", mode="before")
    @classmethod
    def _split_commas(cls, value: object) -> object:
        return comma_separated(value) if isinstance(value, str) else value

    @field_validator("prices")
    @classmethod
    def _check_prices(cls, entries: tuple[str, ...]) -> tuple[str, ...]:
        if not all(map(_PRICE.fullmatch, entries)):
            raise ValueError("write each as MODEL=INPUT/OUTPUT, such as my-model=3/15, or add /CACHE_READ/CACHE_WRITE")
        return entries

    def __init__(self, **values: Any) -> None:
        # pydantic-settings would do this, and take a third of a second to import at every command.
        variables = {name.upper(): value for name, value in os.environ.items() if value}
        overrides = {
            name: value for name in type(self).model_fields if (value := variables.get(f"PRISM_{name.upper()}"))
        }
        super().__init__(**values | overrides)

    def api_key(self) -> str | None:
        """The key in the environment, if it is the one that the user turned the model on with."""
        key = os.environ.get("ANTHROPIC_API_KEY")
        if not key or self.llm == "off":
            return None
        if self.llm_key_fingerprint:
            return key if key_fingerprint(key) == self.llm_key_fingerprint else None
        # Turned on by hand: a key that is meant for another server must not go to ours.
        return key if self.llm == "api" and os.environ.get("ANTHROPIC_BASE_URL", "") == self.llm_base_url else None


def comma_separated(text: str) -> list[str]:
    """A comma between braces, as in `~/{a,b}`, parts nothing."""
    return [part.strip() for part in re.findall(r"(?:\{[^{}]*\}|[^,])+", text) if part.strip()]


def key_fingerprint(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:12]


def load_settings(paths: Paths | None = None) -> Settings:
    paths = paths or load_paths()
    return validate_settings(tomllib.loads(read_settings_file(paths)), paths)


def read_settings_file(paths: Paths) -> str:
    """The file's text, known to be TOML; empty where there is no file."""
    try:
        text = paths.settings_file.read_text(encoding="utf-8-sig")
        tomllib.loads(text)
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError as error:
        raise SettingsError(f"{paths.settings_file} is not UTF-8 text. Save it as UTF-8.") from error
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise SettingsError(f"{paths.settings_file} cannot be read: {error}") from error
    return text


def validate_settings(values: Mapping[str, Any], paths: Paths) -> Settings:
    for name in values:
        check_setting_name(name, f" in {paths.settings_file}")
    try:
        return Settings(**values)
    except ValidationError as error:
        # The value stays out of the message, since it may be a URL with a password.
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        variable = f"PRISM_{name.upper()}"
        place = variable if os.environ.get(variable) else f"`{name}` in {paths.settings_file}"
        raise SettingsError(f"Wrong setting {place}: {problem['msg']}.") from None


def check_setting_name(name: str, place: str = "") -> None:
    if name not in Settings.model_fields:
        close = nearest(name, Settings.model_fields)
        remedy = f"Did you mean `{close}`?" if close else "docs/settings.md lists them."
        raise SettingsError(f"There is no setting `{name}`{place}. {remedy}")
