"""A stand-in for the Messages API as the judge uses it, on loopback. Its replies follow the API's documentation.

with JudgeAPI(error(529), scores(review=3)) as api:  # one reply for each request; the last is repeated
    settings = api.turn_on(monkeypatch)              # or `api.env`, for another process
    ...
    assert len(api.requests) == 2
"""

import json
import threading
import time
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from prism.config import Settings, key_fingerprint
from prism.paths import record_paths, settle_paths
from prism.scoring.rubric import METRICS

KEY = "made-up-key-for-the-judge"
INPUT_TOKENS, OUTPUT_TOKENS = 3_000, 700

_ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    500: "api_error",
    529: "overloaded_error",
}


def answer(*, notes=None, anti_patterns=(), **metrics):
    """What the model says: 7 for every metric but those given."""
    note = {"metric": "review", "turn": 1, "advice": "Read the diff.", "better_prompt": "Show me the diff first."}
    return {
        "evidence": {name: f"Turn 1 shows the {name}." for name in METRICS},
        "metrics": dict.fromkeys(METRICS, 7) | metrics,
        "anti_patterns": list(anti_patterns),
        "notes": [note] if notes is None else notes,
    }


def message(text, stop_reason="end_turn"):
    thinking = {"type": "thinking", "thinking": "", "signature": "made-up"}
    body = {
        "id": "msg_made_up",
        "type": "message",
        "role": "assistant",
        "model": "claude-sonnet-5-5",
        "content": [thinking, {"type": "text", "text": text}] if text else [],
        "stop_reason": stop_reason,
        "stop_sequence": None,
        "usage": {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS},
    }
    return {"status": 200, "body": json.dumps(body)}


def scores(**fields):
    return message(json.dumps(answer(**fields)))


def refusal():
    return message("", "refusal")


def cut():
    return message(json.dumps(answer())[:200], "max_tokens")


def error(status):
    body = {"type": "error", "error": {"type": _ERROR_TYPES[status], "message": "Made up."}, "request_id": "req_1"}
    return {"status": status, "body": json.dumps(body), "headers": {"retry-after": "3600"} if status == 429 else {}}


def silence():
    """No reply until the mock closes."""
    return {"status": None}


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_POST(self):
        api = self.server
        api.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        api.headers.append({name.lower(): value for name, value in self.headers.items()})
        reply = api.replies.pop(0) if len(api.replies) > 1 else api.replies[0]
        if self.path != "/v1/messages":
            reply = error(404)
        elif self.headers["authorization"] != f"Bearer {KEY}" and self.headers["x-api-key"] != KEY:
            reply = error(401)
        if reply["status"] is None:
            api.closing.wait()
            return
        body = reply["body"].encode()
        with suppress(ConnectionError):
            self.send_response(reply["status"])
            headers = {"content-type": "application/json", "content-length": len(body), **reply.get("headers", {})}
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)


class JudgeAPI(ThreadingHTTPServer):
    """`replies` may be replaced at any time. `requests` holds the bodies received."""

    def __init__(self, *replies):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies = list(replies) or [scores()]
        self.requests, self.headers = [], []
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.env = {
            "ANTHROPIC_API_KEY": KEY,
            "PRISM_LLM": "api",
            "PRISM_LLM_BASE_URL": self.url,
            "PRISM_LLM_KEY_FINGERPRINT": key_fingerprint(KEY),
            "no_proxy": "127.0.0.1",
        }
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def turn_on(self, monkeypatch, **settings):
        """As of a day ago, since a made-up session starts before now."""
        record_paths(replace(settle_paths(), installed_at=time.time() - 86400))
        for name, value in self.env.items():
            monkeypatch.setenv(name, value)
        return Settings(**settings)

    def __exit__(self, *exception):
        self.closing.set()
        self.shutdown()
        self.server_close()
