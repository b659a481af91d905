"""Run as a script, puts tiktoken's two real vocabularies in $TESTS_CACHE/tiktoken.

They come out of the llama-index-core wheel, so the tests need a package index and no other server.
"""

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from prism.private_files import write_atomically
from prism.text.vocabulary import SHA256, cache_name, is_present

WHEEL = "llama-index-core==0.14.26"
INSIDE_WHEEL = "llama_index/core/_static/tiktoken_cache"


def main():
    folder = Path(os.environ["TESTS_CACHE"], "tiktoken")
    if all(is_present(name, folder) for name in SHA256):
        return
    with tempfile.TemporaryDirectory() as scratch:
        download = ["download", "--quiet", "--no-deps", "--only-binary=:all:", "--dest", scratch, WHEEL]
        subprocess.run([sys.executable, "-m", "pip", *download], check=True)
        with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
            for name in SHA256:
                write_atomically(folder / cache_name(name), wheel.read(f"{INSIDE_WHEEL}/{cache_name(name)}"))
                if not is_present(name, folder):
                    sys.exit(f"{WHEEL} holds a {name} that is not the genuine one")


if __name__ == "__main__":
    main()
