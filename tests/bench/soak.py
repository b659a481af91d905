"""100,000 prompts through one daemon, in conversations that start, grow, end or are abandoned.

    python tests/bench/soak.py

Exits with 1 if memory grows by over 5% after the first fifth, or a descriptor, thread or process is left over.
"""

import random
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import psutil

from prism.paths import load_paths
from prism.setup import daemon
from prism.setup.settings import save_settings
from support.hook import ROOT, Chat, eventually
from support.measuring import round_trip, scratch_home
from support.transcripts import Transcript

PROMPTS = 100_000
SHAPES = (
    "make {0} better",
    "yes",
    "still broken",
    "commit this",
    "Why does {0}() return None?",
    "In src/{0}.py, rename load_{0}() to read_{0}() and update its callers",
    "arregla el error de {0}",
    "Traceback (most recent call last):\n" + '  File "{0}.py", line 3, in main\n' * 40,
)


def converse(home, paths, chance, prompts):
    transcript = Transcript()
    chat = Chat(home, transcript.id, transcript.write(home / "transcripts"))
    chat.cwd = ROOT
    round_trip(paths, chat.payload("SessionStart"))
    for _ in range(prompts):
        prompt = chance.choice(SHAPES).format(f"name{chance.randrange(10**9)}")
        round_trip(paths, chat.payload("UserPromptSubmit", prompt=prompt))
        transcript.records.clear()
        with chat.transcript.open("a") as stream:
            stream.write(transcript.user(prompt).edit().reply(f"Changed {prompt[:40]}").text())
        round_trip(paths, chat.payload("Stop", last_assistant_message="Done."))
    round_trip(paths, chat.payload("UserPromptSubmit", prompt="/prism:advisor"))
    if chance.random() < 0.5:
        round_trip(paths, {**chat.payload("SessionEnd"), "transcript_path": None})
    chat.transcript.unlink()


def main():
    chance, samples = random.Random(1), []
    with scratch_home() as home:
        # Days of use pass in minutes here, so sessions go idle, and the worker runs, that much sooner.
        save_settings(paths := load_paths(), {"session_idle_seconds": 5})
        process = psutil.Process(daemon.start(paths)["pid"])
        print("prompts      MB  descriptors  threads  children")
        for tenth in range(1, 11):
            for _ in range(PROMPTS // 10 // 25):
                converse(home, paths, chance, 25)
            time.sleep(7)
            eventually(lambda: not process.children())
            counts = process.num_fds(), process.num_threads(), len(process.children())
            samples.append((process.memory_info().rss / 2**20, *counts))
            print("{:7} {:7.1f} {:12} {:8} {:9}".format(tenth * PROMPTS // 10, *samples[-1]), flush=True)
    megabytes, *counts = zip(*samples, strict=True)
    sys.exit(megabytes[-1] > 1.05 * megabytes[1] or any(column[-1] > max(column[:5]) for column in counts))


if __name__ == "__main__":
    main()
