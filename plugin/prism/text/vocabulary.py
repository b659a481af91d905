"""tiktoken's two vocabularies on disk.

tiktoken would download a missing or damaged one with no time-out, so it is only ever shown files that were checked.
Run as a program, this module is the bounded process that fetches them.
"""

import hashlib
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from prism.paths import load_paths
from prism.private_files import write_atomically

if TYPE_CHECKING:
    import ssl

SHA256 = {
    "o200k_base": "446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d",
    "cl100k_base": "223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7",
}
_ORIGIN = "https://openaipublic.blob.core.windows.net/encodings"
_MOST_BYTES = 8 * 1024 * 1024
_RETRY_SECONDS = 6 * 3600


def vocabulary_folder() -> Path:
    """Prism's own, unless the user keeps one for tiktoken, as is usual on a machine with no network."""
    return Path(os.environ.get("TIKTOKEN_CACHE_DIR") or load_paths().cache / "tiktoken")


def cache_name(name: str) -> str:
    """The file name under which tiktoken looks for a vocabulary."""
    return hashlib.sha1(f"{_ORIGIN}/{name}.tiktoken".encode(), usedforsecurity=False).hexdigest()


def is_present(name: str, folder: Path) -> bool:
    try:
        with (folder / cache_name(name)).open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest() == SHA256[name]
    except OSError:
        return False


def start_fetch(origin: str = _ORIGIN, seconds: int = 120) -> subprocess.Popen[bytes] | None:
    """Fetch what is missing in a process that ends within `seconds`. Returns at once, and tries four times a day.

    The caller checks the setting `download_vocabulary`.
    """
    folder = vocabulary_folder()
    stamp = folder / "last-fetch"
    try:
        if stamp.exists() and time.time() - stamp.stat().st_mtime < _RETRY_SECONDS:
            return None
        if all(is_present(name, folder) for name in SHA256):
            return None
        write_atomically(stamp, b"")
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(folder), origin, str(seconds)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
    except OSError:  # a read-only home: counts stay estimates
        return None
    threading.Thread(target=process.wait, daemon=True).start()
    return process


def trusted_authorities() -> "ssl.SSLContext":
    """Python from python.org comes with no certificates. The system's stay, for a company's proxy."""
    import ssl

    import certifi

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _fetch(folder: Path, origin: str, seconds: int) -> None:
    from urllib.request import urlopen

    signal.alarm(seconds)  # a time-out on the socket would not stop a server that drips
    for name, digest in SHA256.items():
        if not is_present(name, folder):
            with suppress(OSError), urlopen(f"{origin}/{name}.tiktoken", context=trusted_authorities()) as response:
                content = response.read(_MOST_BYTES)
                if hashlib.sha256(content).hexdigest() == digest:
                    write_atomically(folder / cache_name(name), content)


if __name__ == "__main__":
    _fetch(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]))
