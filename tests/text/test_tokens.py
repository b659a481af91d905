import functools
import http.server
import shutil
import socket
import threading

import pytest

from prism.text import tokens
from prism.text.tokens import TokenCount, count_tokens, count_tokens_apart
from prism.text.vocabulary import SHA256, cache_name, is_present, start_fetch, vocabulary_folder
from support.client import cached

# The two vocabularies cut this differently.
TEXT = "お誕生日おめでとう"


@pytest.fixture(autouse=True)
def nothing_loaded(monkeypatch):
    monkeypatch.setattr(tokens, "_loaded", {})
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def vocabularies():
    shutil.copytree(cached("tiktoken"), vocabulary_folder())


@pytest.fixture
def server(tmp_path):
    """Serves the files of `tmp_path` on loopback, and gives its address."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{httpd.server_port}"
        httpd.shutdown()


@pytest.mark.parametrize(
    ("model", "count"),
    [
        ("gpt-4o", TokenCount(8, "exact")),
        ("openai/gpt-5", TokenCount(8, "exact")),
        ("gpt-4.1", TokenCount(8, "exact")),
        ("o3-mini", TokenCount(8, "exact")),
        ("gpt-4-turbo", TokenCount(9, "exact")),
        ("gpt-3.5-turbo", TokenCount(9, "exact")),
        ("claude-opus-4-6", TokenCount(8, "approximate")),
        (None, TokenCount(3, "heuristic")),
    ],
)
def test_counts_with_the_real_vocabularies(vocabularies, model, count):
    assert count_tokens(TEXT, model) == count


def test_special_tokens_are_text(vocabularies):
    assert count_tokens("<|endoftext|>", "gpt-4o") == TokenCount(7, "exact")


def test_a_megabyte_of_spaces_is_counted_in_slices_and_so_not_exactly(vocabularies):
    assert count_tokens(" " * 1_000_000, "gpt-4o") == TokenCount(8000, "approximate")


def test_a_child_process_counts_the_same_and_leaves_nothing_loaded(vocabularies):
    assert count_tokens_apart([TEXT, ""], "gpt-4", seconds=60) == [TokenCount(9, "exact"), TokenCount(0, "exact")]
    assert not tokens._loaded


def test_a_missing_or_damaged_vocabulary_gives_an_estimate():
    assert count_tokens("a" * 9, "gpt-4o") == TokenCount(3, "heuristic")
    vocabulary_folder().mkdir(parents=True)
    (vocabulary_folder() / cache_name("o200k_base")).write_text("half a file")
    assert count_tokens_apart(["a" * 9], "gpt-4o") == [count_tokens("a" * 9, "gpt-4o")] == [TokenCount(3, "heuristic")]


def test_fetch_stores_both_vocabularies(server, tmp_path):
    for name in SHA256:
        shutil.copy(cached("tiktoken") / cache_name(name), tmp_path / f"{name}.tiktoken")
    assert start_fetch(server).wait(60) == 0
    assert all(is_present(name, vocabulary_folder()) for name in SHA256)


def test_fetch_stores_nothing_that_is_not_genuine_and_is_not_soon_tried_again(server, tmp_path):
    (tmp_path / "o200k_base.tiktoken").write_text("<html>Sign in to this network</html>")
    start_fetch(server).wait(60)
    assert [file.name for file in vocabulary_folder().iterdir()] == ["last-fetch"]
    assert start_fetch(server) is None


def test_fetch_from_a_server_that_never_answers_ends_by_itself():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert start_fetch(f"http://127.0.0.1:{silent.getsockname()[1]}", seconds=1).wait(60) < 0
