import json

from prism.scoring.rubric import METRICS
from support import sessions
from support.transcripts import Transcript


def rows(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_json_has_a_line_for_each_file_and_nothing_is_stored(prism, tmp_path, home):
    (empty := tmp_path / "empty.jsonl").touch()
    made = sessions.vague_prompts()
    done = prism("replay", "--json", made.write(tmp_path), empty)
    assert (done.returncode, done.stderr) == (0, "")
    scored, unscored = rows(done)
    assert (scored["session_id"], scored["anti_patterns"]) == (made.id, ["vague_prompts"])
    assert list(scored["metrics"]) == list(scored["raw_metrics"]) == list(METRICS)
    assert scored["tokens"]["output"] == 200
    [prompt] = scored["prompts"]
    assert (prompt["uuid"], prompt["text"], prompt["kind"]) == (made.records[0]["uuid"], "make it better", "task")
    assert prompt["tip"]["shown"]
    assert (unscored["file"], unscored["composite"], unscored["prompts"]) == (str(empty), None, [])
    assert list(unscored) == list(scored)
    assert list(home.iterdir()) == []


def test_a_fork_counts_only_its_own_tokens_in_either_order(prism, tmp_path):
    original = Transcript().user("Explain cart.py").reply(output=300)
    fork = original.fork().user("And tax.py?").reply(output=7)
    files = [fork.write(tmp_path), original.write(tmp_path)]
    assert [row["tokens"]["output"] for row in rows(prism("replay", "--json", *files))] == [7, 300]
    assert [row["inherited_tokens"]["output"] for row in rows(prism("replay", "--json", *files[::-1]))] == [0, 300]


def test_a_bad_file_is_named_and_holds_up_no_other(prism, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Dear diary\n")
    done = prism("replay", "--json", tmp_path / "gone", notes, sessions.sound().write(tmp_path))
    assert (done.returncode, len(rows(done))) == (2, 1)
    assert "gone does not exist" in done.stderr
    assert "notes.txt is not a Claude Code transcript" in done.stderr


def test_with_no_file_it_says_what_to_give(prism):
    done = prism("replay")
    assert done.returncode == 2
    assert "at least one transcript" in done.stderr


def test_the_text_shows_evidence_and_neither_secrets_nor_escapes(prism, tmp_path):
    token = "ghp_" + "Zq8Xw2Lk9Rt4Vb7Nm1Hj5Gf3Ds6Pa0Yc8Ue2"
    path = Transcript().user(f"Log in with {token} \x1b[2J").edit().write(tmp_path)
    text = prism("replay", path).stdout
    assert "nothing checked the last change (turn 1)" in text
    assert "\x1b" not in text
    assert token not in text + prism("replay", "--json", path).stdout
