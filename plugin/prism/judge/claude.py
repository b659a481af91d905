"""`claude -p` as the back end, for a subscription with no API key."""

import json
import os
import shutil
import subprocess
import tempfile
from typing import Any

import msgspec

from prism.config import Settings, key_fingerprint
from prism.gateway import ANTHROPIC, CLOUDS, gateway_variables
from prism.judge.exchange import (
    MAX_OUTPUT_TOKENS,
    JudgeError,
    Request,
    Response,
    check_stop,
    status_error,
    timeout_error,
)
from prism.paths import claude_variable, load_paths

# No hooks, plugins, tools or project files, and no transcript that Prism would go on to score.
_BARE = ("--safe-mode", "--tools", "", "--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence")
_INHERITED = ("CLAUDE_CODE_OAUTH_TOKEN", "CLAUDE_CODE_TMPDIR")


class _Usage(msgspec.Struct):
    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_input_tokens: int = 0
    cache_creation_input_tokens: int = 0


class _Result(msgspec.Struct):
    is_error: bool
    usage: _Usage = msgspec.field(default_factory=_Usage)
    result: str | None = None
    stop_reason: str | None = None
    api_error_status: int | None = None
    structured_output: Any = None


def ask(request: Request, settings: Settings) -> Response:
    done = _run(request, settings)
    try:
        output = msgspec.json.decode(done.stdout)
        # A client that is told to be verbose, as an organisation's settings can, lists every message first.
        result = msgspec.convert(output[-1] if output and isinstance(output, list) else output, _Result)
    except msgspec.DecodeError:
        raise JudgeError(f"`claude -p` gave no result (exit status {done.returncode}); update Claude Code") from None
    spend = request.spend(*msgspec.structs.astuple(result.usage))
    if not (done.returncode or result.is_error or result.structured_output is None):
        return Response(json.dumps(result.structured_output), spend)
    billed = spend if spend.cost else None
    if result.api_error_status:
        raise status_error(result.api_error_status, billed)
    check_stop(result.stop_reason, spend)
    if "/login" in (result.result or ""):
        raise JudgeError("Claude Code is not logged in", spend=billed)
    raise JudgeError("`claude -p` ended without a score", passing=billed is None, spend=billed)


def _run(request: Request, settings: Settings) -> subprocess.CompletedProcess[bytes]:
    if not (program := shutil.which("claude")):
        raise JudgeError("`claude` is not on the PATH")
    # The user's settings could name another server, key or model. `.claude.json` can too, and cannot be left out.
    pinned = {"ANTHROPIC_BASE_URL": settings.llm_base_url or ANTHROPIC, **dict.fromkeys(CLOUDS, "0")}
    options = {
        "--setting-sources": "",
        "--settings": json.dumps({"env": pinned}),
        "--model": request.model,
        "--effort": "low",
        "--system-prompt": request.system,
        "--json-schema": json.dumps(request.schema),
        "--output-format": "json",
        "--max-turns": "3",
        "--max-budget-usd": f"{request.estimate.max_cost:.4f}",
    }
    try:
        with tempfile.TemporaryDirectory(prefix="prism-judge-") as empty:
            return subprocess.run(
                [program, "-p", *_BARE, *(word for option in options.items() for word in option)],
                input=request.transcript.encode(),
                cwd=empty,
                env=_environment(settings),
                capture_output=True,
                timeout=settings.llm_timeout_seconds,
            )
    except subprocess.TimeoutExpired:
        raise timeout_error(settings.llm_timeout_seconds) from None
    except OSError as error:
        raise JudgeError(f"`claude` could not be run: {error.strerror}", passing=True) from None


def _login() -> dict[str, str]:
    """On macOS the variable's very spelling, or its absence, selects the login in the Keychain."""
    paths = load_paths()
    if paths.login is None:
        return claude_variable(paths.claude_folders[0])
    return {"CLAUDE_CONFIG_DIR": paths.login} if paths.login else {}


def _environment(settings: Settings) -> dict[str, str]:
    """Without any key, address or session of whichever shell happened to start the daemon."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if name in _INHERITED or not name.startswith(("ANTHROPIC_", "CLAUDE"))
    }
    if (key := os.environ.get("ANTHROPIC_API_KEY")) and key_fingerprint(key) == settings.llm_key_fingerprint:
        environment["ANTHROPIC_API_KEY"] = key
    if settings.llm_base_url:
        environment["ANTHROPIC_BASE_URL"] = settings.llm_base_url
    return environment | {
        **gateway_variables(settings),
        **_login(),
        # Otherwise an `@path` in the text makes the client read that file and send it.
        "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        # Each request is sent once, so a cache would be paid for and never read.
        "DISABLE_PROMPT_CACHING": "1",
        "CLAUDE_CODE_MAX_RETRIES": "0",
        "CLAUDE_CODE_MAX_OUTPUT_TOKENS": str(MAX_OUTPUT_TOKENS),
    }
