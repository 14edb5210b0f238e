"""A pull request as GitHub holds it: a merge commit, a list of files and an event."""

import re

NUMBER = 7
_STATUS = {"A": "added", "D": "removed", "M": "modified", "R": "renamed"}


def open_pull_request(origin, before, change, meanwhile=None):
    """Commits `before` to main, `change` to a branch, then `meanwhile` to main.

    Leaves the merge in the branch `merge`, and returns the event and the files.
    """
    fork = origin.commit(before)
    origin.git("switch", "--create", "topic")
    head = origin.commit(change)
    origin.git("switch", "main")
    base = origin.commit(meanwhile) if meanwhile else fork
    origin.git("switch", "--create", "merge")
    origin.git("merge", "--no-ff", "--no-edit", "topic")
    event = {"pull_request": {"number": NUMBER, "head": {"sha": head}, "base": {"sha": base}}}
    return event, list(_files(origin, fork, head))


def _files(origin, fork, head):
    listed = origin.git("-c", "core.quotepath=false", "diff", "--name-status", "-M", fork, head)
    diffs = re.split(r"^diff --git ", origin.git("diff", "-M", fork, head), flags=re.MULTILINE)[1:]
    for line, diff in zip(listed.splitlines(), diffs, strict=True):
        status, *names = line.split("\t")
        patch = {"patch": diff[diff.index("\n@@") + 1 :]} if "\n@@" in diff else {}
        yield {"filename": names[-1], "status": _STATUS[status[0]], **patch}
