"""A runtime that kills whoever imports it leaves the first tier."""

import json

from support.database import session_of


def test_everything_works_without_it_and_the_doctor_says_why(paths, home, prism):
    assert "model's reading" in prism("advisor", "make it better").stdout
    (home / "broken").mkdir()
    (home / "broken/onnxruntime.py").write_text("import signal\nsignal.raise_signal(signal.SIGILL)\n")
    broken = {"PYTHONPATH": str(home / "broken")}
    advice = prism("advisor", "make it better", env=broken).stdout
    assert ("PQ" in advice, "model's reading" in advice) == (True, False)
    assert prism("import", session_of().write(home), env=broken).returncode == 0
    assert len(json.loads(prism("score", "--json").stdout)["sessions"]) == 1
    assert "ONNX Runtime crashes (SIGILL)" in prism("doctor", env=broken).stdout
