"""Fuzzes the daemon's request decoder: `python tests/fuzz/wire.py -max_total_time=60`, with atheris installed."""

import json
import sys

import atheris

with atheris.instrument_imports(include=["prismd.wire", "prism.text.clean", "json"]):
    from prism.errors import InputError
    from prismd.wire import decode_request, encode_answer, message

STARTS = (
    b"",
    b"0.1.0\tcli\t\n",
    b'0.1.0\n{"hook_event_name":"Stop","prompt":"',
    b'0.1.0\n{"hook_event_name":"Stop","prompt":"\\ud83d',
    b'0.1.0\n{"hook_event_name":"Stop","prompt":"\\u0000","unknown":',
    b'0.1.0\n{"hook_event_name":"Stop","session_crons":[{"prompt":',
)
ENDS = (b"", b'"}', b"}", b"}]}")


def one_input(data):
    if len(data) < 2:
        return
    try:
        prompt = decode_request(STARTS[data[0] % len(STARTS)] + data[2:] + ENDS[data[1] % len(ENDS)]).payload.prompt
    except InputError:
        return
    assert "\x00" not in prompt
    answer = encode_answer(message(prompt))
    assert answer.count(b"\n") == 1
    assert json.loads(answer) == {"systemMessage": prompt}


if __name__ == "__main__":
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
