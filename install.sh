#!/bin/sh
# Installs or upgrades Prism. Arguments go to `prism install`.
# The program gets an environment of its own, so this folder can be moved or deleted afterwards.
set -eu

for argument; do
    case $argument in
    -h | --help)
        cat <<'END'
Usage: install.sh [--no-llm] [--json]

Installs or upgrades Prism: builds its environment, registers the plugin and starts the daemon.

  --no-llm  Send no transcript to a model. Otherwise, if ANTHROPIC_API_KEY is set, it asks
            in a terminal whether to use that key, and elsewhere uses it.
  --json    Give the steps of `prism install` as JSON.

PRISM_PYTHON names the Python to build on. PRISM_HOME keeps all of Prism's files in one folder.
END
        exit 0
        ;;
    esac
done

case $(uname -s) in
MINGW* | MSYS* | CYGWIN*)
    echo "Prism does not run on native Windows. Install it, and Claude Code, under WSL 2." >&2
    exit 1
    ;;
esac

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
programs=${PRISM_HOME:-$HOME/.prism}/programs
(umask 077 && mkdir -p "$programs")
programs=$(CDPATH='' cd -- "$programs" && pwd)

# Each run builds a new environment, so that a failed upgrade leaves the old one working.
environment=$(mktemp -d "$programs/env.XXXXXX")
trap 'rm -rf "$environment"' EXIT
trap 'exit 130' INT TERM
echo "Building Prism's environment in $programs ..."
sh "$here/scripts/make-environment" "$environment" . || {
    echo "Nothing was changed. Prism needs macOS 13 or Linux with glibc 2.28, on x86-64 or arm64, and its packages." >&2
    exit 1
}
trap - EXIT

"$environment/bin/prism" --version >/dev/null
status=0
"$environment/bin/prism" install "$@" || status=$?
if ! grep -qF "${environment##*/}/bin/" "$programs/../pointer" 2>/dev/null; then
    rm -rf "$environment"
    exit "$status"
fi

link=$HOME/.local/bin/prism
mkdir -p "$HOME/.local/bin"
case $(readlink "$link" 2>/dev/null || ls -d "$link" 2>/dev/null || true) in
'' | */programs/env.*/bin/prism) ln -sf "$environment/bin/prism" "$link" ;;
*) echo "$link is another program, and was left alone. Prism is at $environment/bin/prism" >&2 ;;
esac
"$environment/bin/python" -I -m prism.setup.environments
case :$PATH: in
*":$HOME/.local/bin:"*) ;;
*) printf '\nTo use the prism command, add %s to your PATH.\n' "$HOME/.local/bin" ;;
esac
exit "$status"
