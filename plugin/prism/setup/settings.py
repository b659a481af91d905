"""Changing the settings file, and turning the model on."""

import os
import re
import time
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import tomlkit
from pydantic import TypeAdapter, ValidationError

from prism.config import (
    Settings,
    check_setting_name,
    comma_separated,
    key_fingerprint,
    read_settings_file,
    validate_settings,
)
from prism.errors import SettingsError
from prism.gateway import TOKEN, gateway_variables
from prism.paths import Paths, record_paths
from prism.private_files import write_atomically
from prism.setup import route

_PASSWORD = re.compile(r"(://[^/:@]*:)[^/]+(?=@)|(\bpassword\s*=\s*)(?:'[^']*'|[^\s&]+)")
NAME_SERVER = (
    "To say where they may go, set ANTHROPIC_BASE_URL in this shell, to your gateway or to https://api.anthropic.com, "
    "and choose the model again."
)


def hide_password(value: str) -> str:
    return _PASSWORD.sub(lambda found: (found[1] or found[2]) + "***", value)


def parse_setting(name: str, text: str) -> object:
    """What the user typed, as a value for the file."""
    check_setting_name(name)
    field = Settings.model_fields[name]
    if isinstance(field.default, tuple):
        if text.lstrip().startswith(('["', "['")):
            raise SettingsError(f"Give `{name}` with commas between its entries, and no brackets or quotes.")
        return [_from_here(part) if name == "exclude_projects" else part for part in comma_separated(text)]
    try:
        return TypeAdapter(field.rebuild_annotation()).validate_python(text)
    except ValidationError as error:
        raise SettingsError(f"Wrong value for `{name}`: {error.errors()[0]['msg']}.") from None


def _from_here(pattern: str) -> str:
    """The daemon has neither this shell's folder nor its variables."""
    if (pattern := os.path.expandvars(pattern)).startswith("$"):
        raise SettingsError(f"{pattern} starts with a variable that is not set.")
    return os.path.normpath(Path.cwd() / pattern) if pattern.partition("/")[0] in (".", "..") else pattern


def save_settings(paths: Paths, changes: Mapping[str, object]) -> None:
    """Apply `changes` and keep the file's comments. None removes an entry."""
    document = tomlkit.parse(read_settings_file(paths))
    for name, value in changes.items():
        if value is None:
            document.pop(name, None)
            continue
        if isinstance(value, str) and _PASSWORD.search(value):
            raise SettingsError(
                f"Prism stores no passwords. Put it in ~/.pgpass, or give the whole URL in PRISM_{name.upper()}."
            )
        document[name] = value
    text = tomlkit.dumps(document)
    validate_settings(tomllib.loads(text), paths)
    write_atomically(paths.settings_file, text.encode())


def choose_model(paths: Paths, back_end: str) -> Paths:
    """Record the back end, with this shell's key and URL. What exists by now is a past session."""
    changes: dict[str, object] = {"llm": back_end}
    key = os.environ.get("ANTHROPIC_API_KEY")
    if back_end == "api":
        _check_for_api()
    elif back_end == "claude":
        paths = replace(paths, login=os.environ.get("CLAUDE_CONFIG_DIR", ""))
    if back_end != "off":
        changes["llm_key_fingerprint"] = key_fingerprint(key) if key else None
        changes["llm_base_url"] = os.environ.get("ANTHROPIC_BASE_URL") or None
    save_settings(paths, changes)
    if back_end != "off":
        record_paths(paths := replace(paths, installed_at=time.time()))
    return paths


def _check_for_api() -> None:
    if not os.environ.get("ANTHROPIC_API_KEY"):
        token = f" {TOKEN} alone works with `prism config set llm claude`." if os.environ.get(TOKEN) else ""
        raise SettingsError(
            f"Set ANTHROPIC_API_KEY in this shell first. Prism records a hash of it, never the key.{token}"
        )
    if not os.environ.get("ANTHROPIC_BASE_URL") and (detour := route.detour("")):
        raise SettingsError(
            f"Claude Code goes through {detour}, and Prism would send transcripts to Anthropic's own API. {NAME_SERVER}"
        )


def key_question(settings: Settings) -> str:
    where = hide_password(os.environ.get("ANTHROPIC_BASE_URL", "")) or "the Anthropic API"
    return (
        f"ANTHROPIC_API_KEY is set. With it, Prism can send a masked digest of each new session to {where} to be "
        f"scored, for at most ${settings.daily_budget_usd:.2f} a day. "
        "Without it, sessions are scored on this machine.\nUse the key?"
    )


def privacy_notice(settings: Settings) -> str:
    if settings.llm == "off":
        return "No transcript is sent anywhere: sessions are scored on this machine."
    where = hide_password(settings.llm_base_url) or "the Anthropic API"
    passed = gateway_variables(settings)
    credentials = ["your API key", *passed] if settings.llm == "api" or settings.llm_key_fingerprint else [*passed]
    payer = f"with {' and '.join(credentials)}" if credentials else "on your subscription"
    road = f"{where} {payer}" if settings.llm == "api" else f"{where} through `claude -p` {payer}"
    notice = (
        f"Transcripts of new sessions will be sent, with secrets removed, to {road}, "
        f"for at most ${settings.daily_budget_usd:.2f} a day. To turn that off: prism config set llm off"
    )
    if detour := route.detour(settings.llm_base_url):
        notice += f"\nClaude Code itself goes through {detour}. Prism does not."
    if unused := [name for name in route.gateway_credentials() if name not in passed]:
        notice += f"\n{' and '.join(unused)} will go only to a gateway, and only beside its ANTHROPIC_BASE_URL."
    return notice
