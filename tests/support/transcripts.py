"""Made-up transcripts, in the shape that Claude Code writes.

path = (
    Transcript(cwd="/work/shop")
    .user("Fix the rounding in cart.py")
    .edit("/work/shop/cart.py")
    .bash("pytest", "3 passed")
    .reply("Done.")
    .write(folder)
)
"""

import copy
import json
import re
import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path

REFUSAL = "The user doesn't want to proceed with this tool use. The tool use was rejected."


class Transcript:
    """Every method but `write` and `text` returns the transcript. Each message of the agent's has 50 output tokens."""

    def __init__(
        self,
        session_id=None,
        *,
        cwd="/work/shop",
        start=None,
        model="claude-sonnet-4-5",
        context=20_000,
        client="2.1.200",
    ):
        self.id = session_id or str(uuid.uuid4())
        self.cwd = str(cwd)
        self.time = start or datetime.now(UTC) - timedelta(hours=2)
        self.model, self.client = model, client
        self.context = context
        self.records = []
        self.sub_agents = []
        self.parent = None

    def record(self, type, **fields):
        self.time += timedelta(seconds=5)
        name = str(uuid.uuid4())
        self.records.append(
            {
                "parentUuid": self.parent,
                "isSidechain": False,
                "type": type,
                "uuid": name,
                "timestamp": self.time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
                "cwd": self.cwd,
                "sessionId": self.id,
                "entrypoint": "cli",
                "version": self.client,
                "gitBranch": "main",
                **fields,
            }
        )
        self.parent = name
        return self

    def user(self, content, **fields):
        return self.record("user", message={"role": "user", "content": content}, **fields)

    def assistant(self, *blocks, output=50, context=None):
        """One message, as one record for each block. `context` sets the context's size from here on."""
        self.context = context or self.context + 200
        usage = {"input_tokens": 10, "cache_read_input_tokens": self.context - 10, "output_tokens": output}
        message = {"id": f"msg_{uuid.uuid4().hex}", "role": "assistant", "model": self.model, "usage": usage}
        for block in blocks:
            self.record("assistant", message={**message, "content": [block]})
        return self

    def reply(self, text="Done.", **usage):
        return self.assistant({"type": "text", "text": text}, **usage)

    def tool(self, name, input=None, result="ok", *, error=False):
        call = f"toolu_{uuid.uuid4().hex}"
        self.assistant({"type": "tool_use", "id": call, "name": name, "input": input or {}})
        return self.user([{"type": "tool_result", "tool_use_id": call, "content": result, "is_error": error}])

    def read(self, path, content="..."):
        return self.tool("Read", {"file_path": str(path)}, content)

    def edit(self, path="/work/shop/cart.py"):
        return self.tool("Edit", {"file_path": str(path), "old_string": "a", "new_string": "b"})

    def bash(self, command, output="", *, error=False):
        return self.tool("Bash", {"command": command}, f"Exit code 1\n{output}" if error else output, error=error)

    def refuse(self, name, input=None, reason=""):
        said = f" To tell you how to proceed, the user said:\n{reason}" if reason else ""
        return self.tool(name, input, REFUSAL + said, error=True)

    def interrupt(self):
        return self.user([{"type": "text", "text": "[Request interrupted by user]"}])

    def queued(self, text):
        return self.record("attachment", attachment={"type": "queued_command", "prompt": text, "commandMode": "prompt"})

    def command(self, name, arguments=""):
        """A custom slash command, named without its slash."""
        tags = f"<command-message>{name}</command-message>\n<command-name>/{name}</command-name>"
        return self.user(f"{tags}\n<command-args>{arguments}</command-args>").user("The command's body.", isMeta=True)

    def compact(self):
        self.context = 20_000
        return self.record("system", subtype="compact_boundary").user("The story so far.", isCompactSummary=True)

    def hook(self, command="./format.sh", *others, errors=()):
        infos = [{"command": each} for each in (command, *others)]
        return self.record(
            "system", subtype="stop_hook_summary", hookInfos=infos, **({"hookErrors": errors} if errors else {})
        )

    def attach(self, type, **fields):
        return self.record("attachment", attachment={"type": type, **fields})

    def sub_agent(self, task, work=lambda agent: agent.reply()):
        """`work` is given the sub-agent's own transcript to fill."""
        agent = Transcript(self.id, cwd=self.cwd, start=self.time, model=self.model).user(task)
        work(agent)
        for record in agent.records:
            record["isSidechain"] = True
        self.sub_agents.append(agent)
        self.time = agent.time
        return self.tool("Agent", {"description": task, "prompt": task, "subagent_type": "general-purpose"})

    def wait(self, **delta):
        self.time += timedelta(**delta)
        return self

    def fork(self, session_id=None):
        """A new session that starts with a copy of these records."""
        fork = copy.deepcopy(self)
        fork.id, fork.sub_agents = session_id or str(uuid.uuid4()), []
        for record in fork.records:
            record["sessionId"] = fork.id
        return fork

    def text(self):
        return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in self.records)

    def write(self, folder):
        """Write `<folder>/<session id>.jsonl`, again if it has grown, and give its path."""
        path = Path(folder) / f"{self.id}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(self.text())
        for number, agent in enumerate(self.sub_agents):
            file = path.with_suffix("") / "subagents" / f"agent-{number}.jsonl"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(agent.text())
        return path

    def install(self, claude_folder):
        """Write it where the client would, under its configuration folder."""
        return self.write(Path(claude_folder) / "projects" / re.sub(r"[^A-Za-z0-9]", "-", self.cwd))
