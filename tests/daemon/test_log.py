import subprocess
import sys

SCRIPT = """
import logging
from prism.paths import load_paths
from prismd.log import start_logging

start_logging(load_paths(), "daemon")
for _ in range(10_000):
    try:
        raise ValueError("what the user" + " typed")
    except ValueError:
        logging.getLogger("prismd").exception("a request failed")
"""


def test_logs_are_bounded_and_hold_no_error_message(paths):
    subprocess.run([sys.executable, "-c", SCRIPT], check=True)
    logged = "".join(file.read_text() for file in paths.logs.iterdir())
    assert "ValueError at <string>:" in logged
    assert "user typed" not in logged
    assert len(logged) <= 512 * 1024
