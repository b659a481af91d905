import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism.transcript.events import Check, Commit, Edit
from prism.transcript.outcomes import outcomes
from prism.transcript.shell import effects, project_edit
from prism.transcript.shell_words import split

CHECKS = {
    "test": [
        "pytest -q",
        "cd api && CI=1 timeout 60 uv run --extra dev pytest 2>&1 | tail",
        ".venv/bin/python3.12 -m pytest tests",
        "python manage.py test",
        "npm test",
        "pnpm --filter web run test:unit",
        "npx vitest run",
        "go test ./...",
        "cargo +nightly test",
        "./gradlew :app:testDebugUnitTest",
        "mvn -q clean verify",
        "bundle exec rspec",
        "bin/rails test",
        "vendor/bin/phpunit",
        "php artisan test",
        "dotnet test",
        "mix test",
        "make -C src test",
        "./scripts/run_tests.sh",
        "docker compose exec -T web pytest",
        "bash -c 'pytest -q'",
        "gh pr checks 12",
        "dotenv -e .env.test -- npm test",
    ],
    "build": ["make", "make -j8", "npm run build", "cargo build --release", "mvn install", "cmake --build out"],
    "lint": ["ruff check .", "npx eslint src", "golangci-lint run", "mise run lint", "cargo clippy", "go vet ./..."],
    "types": ["mypy .", "npx tsc --noEmit", "yarn typecheck", "cargo check", "poetry run pyright"],
    "run": ["python app.py", "go run .", "curl -s http://localhost:8000/health", "./shop --dry-run"],
}


@pytest.mark.parametrize(("kind", "command"), [(kind, each) for kind, many in CHECKS.items() for each in many])
def test_checks_of_common_ecosystems(kind, command):
    assert [effect.kind for effect in effects(command)] == [kind]


@pytest.mark.parametrize(
    "command",
    [
        "grep -r pytest .",
        "cat tests/test_cart.py",
        "pip install pytest",
        "npm install jest",
        "npm ci",
        "pytest --version",
        "npx playwright test --list",
        "uv run pytest --co -q",
        "cargo test -- --list",
        "go test -list . ./...",
        "npx jest --listTests",
        "npx vitest list",
        "make -n test",
        "ruff rule E501",
        "python -m pip install pytest",
        "git push --dry-run",
        "ruff format .",
        "test -f x",
        "command -v eslint",
        "echo 'then; pytest -q'",
        "cat > /tmp/notes.txt <<'END'\npytest\nEND",
        "cd /tmp/try && echo 1 > a.js",
        "git log --grep commit",
        "curl https://example.com",
    ],
)
def test_look_alikes_do_nothing(command):
    assert effects(command) == ()


def test_effects_come_in_order_and_a_commit_message_is_only_text():
    command = "sed -i s/a/b/ cart.py && make test && git commit -m \"$(cat <<'E'\nRun\npytest\nE\n)\""
    assert effects(command) == (Edit("cart.py"), Check("test", "make test", None), Commit())


@pytest.mark.parametrize(
    ("output", "failed"),
    [
        ("2 failed, 9 passed", True),
        ("--- FAIL: TestCart", True),
        ("a.ts(1,1): error TS2322: no", True),
        ("Found 3 errors.", True),
        ("make: *** [all] Error 2", True),
        ("12 passed, 0 failed", False),
        ("test_error_is_shown PASSED", False),
        ("0 errors, 2 warnings", False),
    ],
)
def test_behind_a_pipe_the_output_decides(output, failed):
    assert outcomes("make test | tail", output, False) == [Check("test", "make test", not failed)]


@pytest.mark.parametrize(
    ("path", "edit"),
    [
        ("/tmp/shop/a.py", Edit("/tmp/shop/a.py")),
        ("/tmp/shop/README.md", Edit("/tmp/shop/README.md", prose=True)),
        ("/tmp/shop/CMakeLists.txt", Edit("/tmp/shop/CMakeLists.txt")),
        ("/tmp/try.py", None),
        ("/tmp/shop/.scratch/try.py", None),
        ("/tmp/shop/build.log", None),
        ("C:\\Users\\a\\AppData\\Local\\Temp\\try.py", None),
        ("/tmp/shop/templates/a.html", Edit("/tmp/shop/templates/a.html")),
        ("/home/a/.claude/plans/one.md", None),
    ],
)
def test_which_files_are_the_projects(path, edit):
    assert project_edit(path, "/tmp/shop") == edit


@pytest.mark.parametrize(
    ("command", "output", "failed", "passed"),
    [
        ("python app.py", "Exit code 143\nCommand timed out after 2m 0s\nListening on 8000", True, [None]),
        ("timeout 5 npm start", "Exit code 124\nReady", True, [None]),
        ("python app.py &", "", False, [None]),
        ("cd api && pytest", "Exit code 1", True, [False]),
        ("cd api && pytest", "Exit code 1\nbash: cd: api: No such file or directory", True, []),
        ("pytest && git push", "Exit code 1\n9 passed\n ! [rejected] main -> main", True, [True]),
        ("git pull && pytest", "Exit code 1\nAborting", True, [None]),
        ("pytest && mypy .", "Exit code 1\n1 failed", True, [False, None]),
        ("pytest > out.txt; echo done", "done", False, [None]),
        ("(cd web && pytest) > out.txt 2>&1; echo done", "done", False, [None]),
        ("{ pytest; mypy .; } > out.txt; echo done", "done", False, [None, None]),
        ("bash -c 'pytest' > out.txt; echo done", "done", False, [None]),
        ("mypy .; (cd web; (pytest)) > out.txt; echo done", "done", False, [True, None]),
        ("(pytest); > out.txt; echo done", "done", False, [True]),
        ("pytest 2>&1 | grep cart", "", False, [None]),
        ("ruff check | tail -3", "", False, [True]),
        ("pytest || true", "2 failed", False, [False]),
    ],
)
def test_a_check_fails_or_passes_only_where_that_shows(command, output, failed, passed):
    assert [each.passed for each in outcomes(command, output, failed) if isinstance(each, Check)] == passed


def test_a_line_is_cut_into_simple_commands():
    line = split("""(cd 'my app' && A=1 make 2>&1 | tail) || bash -c "echo \\"a; b\\" > f.txt" # done""")
    assert [(simple.words, simple.then, simple.writes) for simple in line] == [
        (("cd", "my app"), "&&", ()),
        (("A=1", "make"), "|", ()),
        (("tail",), "||", ()),
        (("echo", "a; b"), "", ("f.txt",)),
    ]


@given(
    st.lists(
        st.sampled_from([*"'\"\\()|&;<>#$ \n=-", "''", "cd", "sh -c", "pytest", "git commit", "ssh", "sed -i", "<<E"])
    )
)
def test_any_line_can_be_read(parts):
    for command in ("".join(parts), " ".join(parts)):
        assert all(simple.words for simple in split(command))
        assert all(isinstance(each, Check | Commit | Edit) for each in outcomes(command, command, True))


def test_the_patterns_of_a_case_are_no_programs():
    line = split('case "$1" in\n  ok|done) make ;;\n  *) (cd web && pytest) ;;\nesac')
    assert [simple.words[0] for simple in line] == ["case", "make", "cd", "pytest", "esac"]
