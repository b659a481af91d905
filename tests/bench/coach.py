"""How fast the coach is on real prompts: each tier, the hook beside a bare interpreter, and the daemon's memory.

    python tests/bench/coach.py FOLDER_OF_TRANSCRIPTS [--prompts 300]

Each transcript is written out as the client would write it, with Stop before each prompt.
"""

import argparse
import json
import sys
import time
from itertools import islice
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

from prism.coach.conversation import Conversation
from prism.coach.judgement import may_get_tip
from prism.coach.warm import warm_up
from prism.paths import load_paths
from prism.setup import daemon
from prism.transcript.reader import read_session
from support.hook import Chat, hook_command
from support.measuring import percentile, resident, round_trip, scratch_home, timed
from support.transcripts import Transcript

BARE = [sys.executable, "-I", "-S", "-c", "pass"]
HOOK = hook_command("UserPromptSubmit")
LONG_CONVERSATION = 5000


def show(name, times, bare=None):
    middle, worst = median(times), percentile(times, 0.99)
    ratios = f"  {middle / bare:.2f} and {worst / bare:.2f} x bare" if bare else ""
    print(f"{name:40} median {middle:6.2f} ms  99th percentile {worst:6.2f} ms{ratios}")


def judged(files, use_model):
    """For each prompt, the time that it took and whether it would wait for the model."""
    for session in filter(None, map(read_session, files)):
        conversation = Conversation(use_model=use_model)
        for turn in session.turns:
            started = time.perf_counter()
            conversation.coach(turn.prompt)
            yield (time.perf_counter() - started) * 1000, may_get_tip(conversation.judged.case)
            for event in turn.events:
                conversation.observe(event)


def hooked(home, paths, files):
    """For each prompt, the time of a bare interpreter and that of the hook."""
    for source in files:
        session = read_session(source)
        prompts = {turn.prompt.uuid.encode(): turn.prompt.text for turn in session.turns} if session else {}
        chat = Chat(home, source.stem, home / source.name)
        with chat.transcript.open("wb", buffering=0) as growing:
            for line in source.read_bytes().splitlines(keepends=True):
                if uuid := next((uuid for uuid in prompts if uuid and uuid in line), None):
                    round_trip(paths, {**chat.payload("Stop"), "transcript_path": None})
                    round_trip(paths, chat.payload("Status"))
                    yield timed(BARE)[0], hook(chat, prompts.pop(uuid))
                growing.write(line)


def hook(chat, prompt):
    return timed(HOOK, json.dumps(chat.payload("UserPromptSubmit", prompt=prompt)).encode())[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--prompts", type=int, default=300)
    options = parser.parse_args()
    files = sorted(options.folder.resolve().rglob("*.jsonl"))
    warm_up()
    for name, use_model in (("first tier, with the rules on dangers", False), ("both tiers", True)):
        times, waits = zip(*islice(judged(files, use_model), options.prompts), strict=True)
        show(name, times)
    print(f"{sum(waits) / len(waits):.0%} of {len(waits)} prompts wait for the model")
    with scratch_home() as home:
        daemon.start(paths := load_paths())
        bare, times = zip(*islice(hooked(home, paths, files), options.prompts), strict=True)
        show("bare interpreter", bare)
        show("hook", times, median(bare))
        transcript = Transcript()
        for turn in range(LONG_CONVERSATION):
            transcript.user(f"rename field_{turn} in the parser").reply("Done.")
        file = transcript.write(home)
        firsts = [hook(Chat(home, f"long{number}", file), "now rename the parser itself") for number in range(10)]
        show(f"hook, first after {LONG_CONVERSATION:,} unseen turns", firsts, median(bare))
        print(f"daemon: {resident(paths)[0].memory_info().rss / 2**20:.0f} MB resident")


if __name__ == "__main__":
    main()
