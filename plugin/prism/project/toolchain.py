"""A project's languages and its test command, from its files."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

from prism.project.files import read_json, read_start

_EXTENSIONS = {
    "Python": "py pyi ipynb",
    "TypeScript": "ts tsx mts",
    "JavaScript": "js jsx mjs cjs",
    "Vue": "vue",
    "Svelte": "svelte",
    "Go": "go",
    "Rust": "rs",
    "Java": "java",
    "Kotlin": "kt kts",
    "Scala": "scala",
    "Swift": "swift",
    "C": "c h",
    "C++": "cc cpp cxx hpp ino",
    "C#": "cs",
    "Ruby": "rb",
    "PHP": "php",
    "Dart": "dart",
    "Elixir": "ex exs",
    "Haskell": "hs",
    "Lua": "lua",
    "R": "r",
    "Zig": "zig",
    "Astro": "astro",
    "Objective-C": "mm",
    "Clojure": "clj cljs",
    "Erlang": "erl",
    "OCaml": "ml",
    "F#": "fs",
    "Julia": "jl",
    "Perl": "pl pm",
    "Solidity": "sol",
    "GDScript": "gd",
    "PowerShell": "ps1",
    "Shell": "sh bash zsh",
    "SQL": "sql",
    "Terraform": "tf",
    "HTML": "html",
    "CSS": "css scss sass less",
}
LANGUAGES = {extension: name for name, listed in _EXTENSIONS.items() for extension in listed.split()}

_NODE_RUNNERS = {
    "pnpm-lock.yaml": "pnpm test",
    "yarn.lock": "yarn test",
    "bun.lock": "bun run test",
    "bun.lockb": "bun run test",
}
_PYTHON_RUNNERS = {"uv.lock": "uv run ", "poetry.lock": "poetry run "}

# A file, what it must hold, the language that it serves (any, if empty), and the command.
_TEST_COMMANDS = (
    ("Makefile", r"^test\s*:(?!=)", "", "make test"),
    ("justfile", r"^test\b.*:", "", "just test"),
    ("mise.toml", r"^\[tasks\.\"?test\"?\]", "", "mise run test"),
    ("Cargo.toml", "", "Rust", "cargo test"),
    ("go.mod", "", "Go", "go test ./..."),
    ("pytest.ini", "", "Python", "pytest"),
    ("conftest.py", "", "Python", "pytest"),
    ("tests/conftest.py", "", "Python", "pytest"),
    ("pyproject.toml", r"\bpytest\b", "Python", "pytest"),
    ("setup.cfg", r"\bpytest\b", "Python", "pytest"),
    ("requirements.txt", r"^pytest\b", "Python", "pytest"),
    ("requirements-dev.txt", r"^pytest\b", "Python", "pytest"),
    ("manage.py", "django", "Python", "python manage.py test"),
    ("tox.ini", r"^\[tox\]", "Python", "tox"),
    ("gradlew", "", "Java Kotlin", "./gradlew test"),
    ("build.gradle", "", "Java Kotlin", "gradle test"),
    ("build.gradle.kts", "", "Java Kotlin", "gradle test"),
    ("mvnw", "", "Java Kotlin", "./mvnw test"),
    ("pom.xml", "", "Java Kotlin", "mvn test"),
    ("build.sbt", "", "Scala", "sbt test"),
    (".rspec", "", "Ruby", "bundle exec rspec"),
    ("bin/rails", "", "Ruby", "bin/rails test"),
    ("composer.json", r"\"test\"\s*:", "PHP", "composer test"),
    ("composer.json", "phpunit", "PHP", "vendor/bin/phpunit"),
    ("mix.exs", "", "Elixir", "mix test"),
    ("pubspec.yaml", "flutter_test", "Dart", "flutter test"),
    ("pubspec.yaml", r"^\s+test:", "Dart", "dart test"),
    ("Package.swift", "testTarget", "Swift", "swift test"),
    ("deno.json", "", "TypeScript", "deno test"),
    ("CMakeLists.txt", "enable_testing|include\\(CTest", "C C++", "ctest"),
    ("build.zig", '"test"', "Zig", "zig build test"),
)


def language_of(path: str) -> str | None:
    name = path.rpartition("/")[2]
    return LANGUAGES.get(name.rpartition(".")[2].lower()) if "." in name else None


def find_languages(files: Sequence[str]) -> tuple[str, ...]:
    """Those of a tenth of the code or more, the commonest first."""
    counts = Counter(filter(None, map(language_of, files)))
    return tuple(name for name, count in counts.most_common(3) if count * 10 >= counts.total())


def find_test_command(root: Path, files: Collection[str], languages: Sequence[str]) -> str:
    """The project's own task if it has one, else that of its main language; empty where nothing shows one."""
    found = [
        (served.split(), command)
        for name, needed, served, command in _TEST_COMMANDS
        if name in files and re.search(needed, read_start(root / name), re.MULTILINE)
    ]
    script = read_json(root / "package.json", "scripts", "test") if "package.json" in files else None
    if isinstance(script, str) and "no test specified" not in script:
        runner = next((command for name, command in _NODE_RUNNERS.items() if name in files), "npm test")
        found.append((["TypeScript", "JavaScript", "Vue", "Svelte"], runner))
    if any(name.endswith((".sln", ".slnx")) and "/" not in name for name in files):
        found.append((["C#"], "dotnet test"))
    if not found:
        return ""
    command = min(found, key=lambda item: _rank(item[0], languages))[1]
    prefix = next((prefix for name, prefix in _PYTHON_RUNNERS.items() if name in files), "")
    return prefix + command if command == "pytest" else command


def _rank(served: Sequence[str], languages: Sequence[str]) -> int:
    return next((place for place, name in enumerate(languages) if name in served), len(languages)) if served else -1
