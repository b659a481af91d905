from pathlib import Path

import pytest

from prism.config import load_settings
from prism.store import queue
from prism.store.connection import connect
from prism.store.queue import OnDisk
from support.hook import eventually


@pytest.fixture
def other(database, paths):
    with connect(paths, load_settings()) as connected:
        yield connected


def seen(name="a", size=1, mtime=1, for_model=False):
    return OnDisk(Path(f"/transcripts/{name}.jsonl"), size, mtime, for_model)


def test_two_workers_never_hold_the_same_row(database, other):
    queue.offer(database, [seen("old", mtime=1), seen("new", mtime=2)], "1")
    assert queue.claim(database, "read", 60).file.stem == "new"
    held = queue.claim(other, "read", 60)
    assert held.file.stem == "old"
    queue.finish(other, held, "done")
    assert queue.claim(other, "read", 60) is None


def test_a_lease_ends_with_its_time_or_its_connection(database, other):
    queue.offer(database, [seen()], "1")
    queue.claim(database, "read", 0)
    assert queue.claim(other, "read", 60).claims == 2
    assert queue.claim(database, "read", 60) is None
    other.connection.close()
    assert eventually(lambda: queue.claim(database, "read", 60)).claims == 3


def test_growth_while_being_scored_is_not_lost(database, other):
    queue.offer(database, [seen()], "1")
    job = queue.claim(database, "read", 60)
    queue.offer(other, [seen(size=2, mtime=2)], "1")
    queue.finish(database, job, "done")
    queue.finish(other, queue.claim(other, "read", 60), "done")
    assert queue.waiting(database, "read") == 0


def test_only_a_change_or_another_recipe_queues_a_transcript_again(database):
    assert len(queue.offer(database, [seen(), seen()], "1")) == 1
    assert not queue.offer(database, [seen()], "1")
    assert queue.offer(database, [seen()], "2")


def test_touching_a_past_transcript_does_not_make_it_the_models(database):
    queue.offer(database, [seen()], "1")
    queue.offer(database, [seen(mtime=2, for_model=True)], "1")
    assert not queue.claim(database, "read", 0).for_model
    queue.offer(database, [seen(size=2, mtime=3, for_model=True)], "1")
    assert queue.claim(database, "read", 0).for_model
