import json

import pytest

from prism.config import Settings, load_settings
from prism.errors import SettingsError
from prism.paths import recorded_paths
from prism.private_files import write_atomically
from prism.setup.settings import hide_password
from support.hook import ROOT

KEY = "made-up-" + "key-one"


def test_set_get_and_unset_keep_the_files_comments(paths, prism):
    write_atomically(paths.settings_file, b"# mine\nretention_days = 30\n")
    assert prism("config", "set", "hold_credentials", "yes").stdout == "true\n"
    assert prism("config", "set", "exclude_projects", "~/a b, /c/*").stdout == "~/a b, /c/*\n"
    assert prism("config", "unset", "retention_days").returncode == 0
    shown = json.loads(prism("config", "--json").stdout)
    assert (shown["hold_credentials"], shown["retention_days"]) == (True, 0)
    assert paths.settings_file.read_text().startswith("# mine\n")


def test_a_variable_overrides_the_file(paths, prism):
    prism("config", "set", "coaching", "score")
    assert prism("config", "get", "coaching", env={"PRISM_COACHING": "off"}).stdout == "off\n"
    assert "PRISM_COACHING" in prism("config", env={"PRISM_COACHING": "loud"}).stderr


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("coachng", "off", "Did you mean `coaching`"),
        ("coaching", "loud", "'tips', 'score' or 'off'"),
        ("daily_budget_usd", "-1", "greater than or equal to 0"),
        ("daily_budget_usd", "inf", "finite"),
        ("daily_budget_usd", "1,50", "number"),
        ("database_url", "postgresql://ann:" + "hunter2@localhost/prism", ".pgpass"),
        ("team_url", "host=localhost password=" + "hunter2", ".pgpass"),
        ("llm", "api", "ANTHROPIC_API_KEY"),
    ],
)
def test_a_wrong_setting_is_named_and_not_saved(paths, prism, name, value, cause):
    done = prism("config", "set", name, value)
    assert (done.returncode, cause in done.stderr, "hunter2" in done.stderr) == (2, True, False)
    assert not paths.settings_file.exists()


def test_a_misspelt_entry_can_be_unset(paths, prism):
    write_atomically(paths.settings_file, b'coachng = "off"\n')
    assert prism("config", "unset", "coachng").returncode == 0
    assert load_settings(paths).coaching == "tips"


def test_a_file_saved_on_windows_reads_as_a_clean_one(paths):
    write_atomically(paths.settings_file, b'\xef\xbb\xbfcoaching = "score"\r\nretention_days = 7\r\n')
    assert (load_settings(paths).coaching, load_settings(paths).retention_days) == ("score", 7)


@pytest.mark.parametrize(
    ("content", "cause"), [('coaching = "off"'.encode("utf-16"), "UTF-8"), ("coaching = “off”".encode(), "line 1")]
)
def test_an_unreadable_file_is_named_with_its_cause(paths, content, cause):
    write_atomically(paths.settings_file, content)
    with pytest.raises(SettingsError, match=rf"settings\.toml.*{cause}"):
        load_settings(paths)


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("postgresql://ann:" + "a@b@db:5432/x", "postgresql://ann:***@db:5432/x"),
        (
            "postgresql://db:5432/x?password=" + "ab&sslmode=require",
            "postgresql://db:5432/x?password=***&sslmode=require",
        ),
        ("host=db password='" + "a b'", "host=db password=***"),
        ("postgresql://ann@db:5432/x", "postgresql://ann@db:5432/x"),
    ],
)
def test_a_password_is_never_shown(url, shown):
    assert hide_password(url) == shown


def test_only_the_key_that_turned_the_model_on_is_used(paths, prism, monkeypatch):
    shell = {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_BASE_URL": "http://127.0.0.1:9"}
    assert "will be sent" in prism("config", "set", "llm", "api", env=shell).stdout
    assert KEY not in paths.settings_file.read_text()
    assert recorded_paths().installed_at > paths.installed_at
    settings = load_settings(paths)
    assert settings.llm_base_url == shell["ANTHROPIC_BASE_URL"]
    for key, used in [(KEY, KEY), ("made-up-key-two", None)]:
        monkeypatch.setenv("ANTHROPIC_API_KEY", key)
        assert settings.api_key() == used
    assert Settings().api_key() is None

    prism("config", "set", "llm", "claude")
    assert load_settings(paths).llm_base_url == "", "the subscription's login must not go to the key's server"


def test_the_manual_lists_every_setting_as_the_code_describes_it():
    manual = (ROOT / "docs/settings.md").read_text()
    for name, field in Settings.model_fields.items():
        assert any(line.startswith(f"| `{name}` |") and field.description in line for line in manual.splitlines()), name
