"""The variables that the daemon keeps. A hook inherits Claude Code's login tokens and a project's own secrets."""

import os
import tomllib

from prism.paths import Paths

_NAMES = {
    *("HOME", "USER", "LOGNAME", "PATH", "LANG", "TZ", "TIKTOKEN_CACHE_DIR"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "NODE_EXTRA_CA_CERTS"),
    *("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "all_proxy", "no_proxy"),
    *("PGPASSFILE", "PGSERVICEFILE", "PGSSLROOTCERT"),
}
_PREFIXES = ("PRISM_", "LC_")
_FOR_THE_MODEL = ("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL")


def chosen_environment(paths: Paths, *, from_hook: bool) -> dict[str, str]:
    names = _NAMES.union(_FOR_THE_MODEL) if _uses_a_model(paths) else _NAMES
    chosen = {name: value for name, value in os.environ.items() if name in names or name.startswith(_PREFIXES)}
    if from_hook:
        chosen.pop("PRISM_COACHING", None)  # it is that client's choice alone, and comes with each of its prompts
    if home := chosen.get("PRISM_HOME"):
        chosen["PRISM_HOME"] = os.path.abspath(home)  # noqa: PTH100 - resolve() would follow links
    # glibc would give each connection's thread a heap of its own.
    return {**chosen, "CLAUDE_CONFIG_DIR": str(paths.claude), "MALLOC_ARENA_MAX": "2"}


def _uses_a_model(paths: Paths) -> bool:
    try:
        in_file = tomllib.loads(paths.settings_file.read_text(encoding="utf-8-sig")).get("llm")
    except (OSError, ValueError):
        in_file = None
    return (os.environ.get("PRISM_LLM") or in_file) in ("api", "claude")
