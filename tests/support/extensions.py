"""Skills, plugins and an MCP server on disk, and made-up sessions that were told of them."""

import json

from support.billing import Billed, ago
from support.failing import put

WORDS = "Does a thing that is seldom wanted. " * 40
SERVER = """
import json, sys
for request in map(json.loads, sys.stdin):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "instructions": sys.argv[1]}
    hello["serverInfo"] = {"name": "zebra", "version": "1"}
    tools = {"tools": [{"name": "count_stripes", "description": "Counts", "inputSchema": {"type": "object"}}]}
    result = {"initialize": hello, "tools/list": tools}.get(request.get("method"), {})
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
"""


def skill(name):
    return {f"skills/{name}/SKILL.md": f"---\nname: {name}\ndescription: About {name}. {WORDS}\n---\nDo it.\n"}


def plugin(claude, name, files=None, **manifest):
    folder = put(claude / "plugins/cache" / name, skill("feed") | (files or {}))
    put(folder, {".claude-plugin/plugin.json": json.dumps({"name": name, **manifest})})
    for file, key, value in (
        (claude / "plugins/installed_plugins.json", "plugins", [{"installPath": str(folder)}]),
        (claude / "settings.json", "enabledPlugins", True),
    ):
        had = json.loads(file.read_text()) if file.exists() else {}
        file.write_text(json.dumps(had | {key: had.get(key, {}) | {f"{name}@market": value}}))


def told(skills=(), servers=(), **options):
    made = Billed(context=6_000, **options)
    made.attach("skill_listing", content="\n".join(f"- {name}: {WORDS}" for name in ("init", *skills)))
    made.attach("deferred_tools_delta", addedNames=[f"mcp__{name}__look" for name in servers])
    made.attach("mcp_instructions_delta", addedNames=list(servers), addedBlocks=[WORDS for _ in servers])
    return made.user("Fix the rounding").replies(3)


def weeks_of(*arguments, **options):
    """The oldest first."""
    return [told(*arguments, start=ago(days=2 * number), **options) for number in range(11, 0, -1)]
