import pytest

from prism.transcript.events import Check, Commit, Edit
from prism.transcript.shell import effects, project_edit, shows_failure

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
def test_output_shows_failure(output, failed):
    assert shows_failure(output) is failed


@pytest.mark.parametrize(
    ("path", "edit"),
    [
        ("/tmp/shop/a.py", Edit("/tmp/shop/a.py")),
        ("/tmp/shop/README.md", Edit("/tmp/shop/README.md", prose=True)),
        ("/tmp/shop/CMakeLists.txt", Edit("/tmp/shop/CMakeLists.txt")),
        ("/tmp/try.py", None),
        ("/home/a/.claude/plans/one.md", None),
    ],
)
def test_which_files_are_the_projects(path, edit):
    assert project_edit(path, "/tmp/shop") == edit
