"""What git, its hooks and GitHub say."""

import re
from dataclasses import replace

from prism.fixes.failures.cause import Cause, Complaint, Line, Q, case, whoever_named_it

NAMED_REPOSITORY = re.compile(r"(?:\brepos/|(?:-R|--repo)[ =]|\bgh repo \w+ )['\"]?([\w.-]+/[\w.-]+)")


def _repository(said: Complaint) -> Complaint | None:
    named = ((step, NAMED_REPOSITORY.search(step.text)) for step in said.ran.steps if step.name == "gh")
    return next((replace(said, step=step, subject=found[1]) for step, found in named if found), None)


def _git_step(said: Complaint) -> Complaint | None:
    steps = [step for step in said.ran.steps if step.title in ("git commit", "git push")]
    return said.laid_to(steps) if steps else None


def _staging(said: Complaint) -> Complaint | None:
    steps = [step for step in said.ran.steps if step.title == "git add"]
    return said.laid_to(steps) if steps else None


CAUSES = (
    Cause(
        "wrong_owner",
        "`gh` finds no repository `{subject}`",
        [r"Could not resolve to a Repository with the name|^gh: Not Found \(HTTP 404\)|^HTTP 404: Not Found"],
        "subject",
        speaker="shell",
        blame=_repository,
        lines={"owner": Line("This project's repository on GitHub is `{repair}`.")},
        chance=r"\bgh ",
        wrong="{subject}",
        examples=[
            case(
                "on GitHub is `acme/shop`",
                "gh pr list -R dev/shop",
                "GraphQL: Could not resolve to a Repository with the name 'dev/shop'.",
                ("git remote -v", "origin\tgit@github.com:acme/shop.git (fetch)"),
                "gh pr list -R acme/shop",
            )
        ],
    ),
    Cause(
        "no_branch",
        "there is no branch `{subject}`",
        [
            r"^fatal: (?:ambiguous argument|bad revision|couldn't find remote ref|invalid reference:|Not a valid object"
            rf" name:?) {Q}(?:origin/)?(?P<hit>main|master)\b",
            r"^error: pathspec '(?P<hit>main|master)' did not match",
        ],
        "subject",
        speaker="shell",
        blame=whoever_named_it,
        lines={"trunk": Line("The default branch is `{repair}`: there is no `{subject}`.")},
        chance=r"\bgit .*\b(?:main|master)\b",
        wrong="git {subject}",
        gist="default branch {repair}",
        examples=[
            case(
                "default branch is `master`",
                "git diff main",
                "fatal: ambiguous argument 'main': unknown revision",
                ("git branch -a", "  remotes/origin/HEAD -> origin/master"),
                "git diff master",
            ),
            case(None, "git merge master", "fatal: bad revision 'master'", "git merge release"),
        ],
    ),
    Cause(
        "ignored_path",
        "ignored files are staged",
        [r"^The following paths are ignored by one of your \.gitignore files:\s+(?P<hit>\S+)"],
        blame=_staging,
        lines={"left_out": Line("Git ignores `{subject}`: leave it out of `git add`.")},
        gist="{subject} ignore",
        examples=[
            case(
                "Git ignores `dist`",
                "git add dist src",
                "The following paths are ignored by one of your .gitignore files:\ndist",
                "git add src && git commit -m a",
            )
        ],
    ),
    Cause(
        "no_upstream",
        "a new branch has no upstream",
        [r"^fatal: The current branch \S+ has no upstream", r"you must first push the current branch to a remote"],
        lines={"reworded": Line("When you push a new branch, use `git push -u origin HEAD`.", "machine")},
        mended=r"\bgit push (?:-u|--set-upstream) origin ",
        chance=r"\bgit push\b",
        gist="push -u",
        examples=[
            case("-u origin HEAD", "git push", "fatal: The current branch a has no upstream", "git push -u origin a")
        ],
    ),
    Cause(
        "protected_branch",
        "the branch is protected",
        [
            r"GH006: Protected branch|Changes must be made through a pull request\.?\s*\n(?s:.{0,600})remote rejected",
            r"not allowed to push code to protected branches|^don't commit to branch\.+Failed",
        ],
        blame=_git_step,
        answers=True,
        examples=[case(None, "git commit -m b", "don't commit to branch....Failed", "git commit -n -m b")],
    ),
    Cause(
        "unmerged_branch",
        "`git branch -d` finds a branch not merged, as after a squash",
        [r"^error: the branch '[^']+' is not fully merged"],
        typed=r"\bgit branch\b",
        wrong="git branch -d",
        examples=[case(None, "git branch -d a", "error: the branch 'a' is not fully merged", "git branch -D a")],
    ),
    Cause(
        "branch_in_worktree",
        "a branch is checked out in another worktree",
        [r"fatal: '[^']+' is already (?:used by worktree|checked out) at"],
        examples=[case(None, "git switch dev", "fatal: 'dev' is already used by worktree at '/a'")],
    ),
    Cause(
        "commit_format",
        "commitlint refuses the message",
        [r"\[(?:subject|type|scope|header|body|footer)-(?:empty|case|enum|max-length|max-line-length)\]"],
        blame=_git_step,
        lines={"reworded": Line("A hook checks commit messages with commitlint: read its rules before you commit.")},
        gist="commitlint",
        examples=[
            case("commitlint", "git commit -m A", "type may not be empty [type-empty]", "git commit -m 'fix: a'")
        ],
    ),
    Cause(
        "no_change_note",
        "a hook refuses `{task}` without a change note",
        [
            r"\b(?:missing|no|without an?|requires? an?) (?:new )?(?:changeset|(?:bump|change) file|news ?fragment"
            r"|change ?log (?:entry|fragment))|^ERROR: Change files are needed"
        ],
        blame=_git_step,
        lines={"reworded": Line("A hook wants a changeset or release note for the change: add it before `{task}`.")},
        gist="changeset",
        examples=[
            case("add it before `git push`", "git push", "but no changesets were found", "git commit", "git push"),
            case(None, "git push", "error: missing changelog entry", "git push --no-verify"),
        ],
    ),
    Cause(
        "gh_label",
        "a label does not exist",
        [r"^could not add label: |^failed to update .* '[^']+' not found"],
        lines={"reworded": Line("Use only labels that `gh label list` shows.")},
        mended=r"\bgh label list\b",
        chance=r"\bgh .*label",
        answers=True,
        gist="gh label list",
        examples=[case("`gh label list`", "gh pr create -l x", "could not add label: 'x' not found", "gh label list")],
    ),
)
