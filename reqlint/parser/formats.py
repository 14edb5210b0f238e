"""The formats, and how a file's is told."""

import re
from functools import lru_cache
from pathlib import Path

from reqlint import lazy
from reqlint.model.spec import Dialect

SPEC_FILES = ("spec.md", "requirements.md", "bugfix.md")
"""A spec with one of these names has its folder to itself, and goes by the folder's name."""
TASK_LIST = "tasks.md"
PROPOSAL = "proposal.md"
PLANS = ("plan.md", "design.md")
COMPANIONS = (
    TASK_LIST,
    PROPOSAL,
    "plan.md",
    "design.md",
    "data-model.md",
    "research.md",
    "quickstart.md",
)
"""What the formats' own tools write beside a spec."""
FORMAT_FOLDERS = (
    ".specs",
    ".kiro",
    ".rune",
    "specs",
    "openspec",
    "backlog",
    ".backlog",
    "_bmad-output",
    "agent-os",
    ".agent-os",
    "conductor",
    ".spec-workflow",
)
"""In a project's root."""
TASKS = ".specs/tasks"
RECORDS = ".out-of-scope"

TASK = Dialect(
    "task",
    path=r"\.specs/tasks/.+\.md",
    signature=r"^#+ *initial user prompt|^issue_type:|^\*\*user scenarios:?\*\*",
    expects=frozenset(
        {"description", "scope", "scenarios", "criteria-count", "error-cases", "done"}
    ),
    staged=True,
    plain_requirements=True,
    success_role="criteria",
    lacking_criteria="error",
    logs_work=True,
)
OPENSPEC = Dialect(
    "openspec",
    path=r"openspec/(?:specs|changes/.+/specs)/(?:.+/)?spec\.md",
    signature=r"^#+ *(?:(?:added|modified|removed|renamed) requirements|requirement:)",
    scenarios_prove_requirements=True,
    no_place_for=frozenset({"constraints", "scope", "rationale"}),
)
KIRO = Dialect(
    "kiro",
    path=r"\.kiro/specs/.+/(?:requirements|bugfix)\.md",
    signature=r"^#+ *(?:(?:requirement|要件|需求) ?\d+(?![\d.]*\d)|bugfix requirements document)",
    numbered_stories=True,
    no_place_for=frozenset({"scope"}),
    has_task_list=True,
    headings=(
        ("current behavior", "defect"),
        ("current behaviour", "defect"),
        ("expected behavior", "criteria"),
        ("expected behaviour", "criteria"),
        ("unchanged behavior", "criteria"),
        ("unchanged behaviour", "criteria"),
    ),
)
RUNE = Dialect(
    "rune",
    path=r"\.rune/features/[^/]+/requirements\.md",
    signature=r"^#+ *requirements document:[\s\S]{0,20000}?^\W{0,8}US-\d",
    expects=frozenset({"scope", "criteria-count", "error-cases"}),
    plain_requirements=True,
    has_task_list=True,
)
SPECKIT = Dialect(
    "speckit",
    # Up to three folders deep, none of which is another format's.
    path=r"(?:\.specify/)?specs/(?:(?!(?:specs|openspec|conductor)/)[^/]+/){0,2}[^/]+/spec\.md",
    signature=r"^#+ *(?:feature specification:|user scenarios (?:&|and) testing)",
    has_task_list=True,
)
SPEC_WORKFLOW = Dialect(
    "spec-workflow",
    path=r"\.(?:spec-workflow|claude)/specs/[^/]+/requirements\.md",
    numbered_stories=True,
    no_place_for=frozenset({"scope"}),
    plain_requirements=True,
    has_task_list=True,
)
AGENT_OS = Dialect(
    "agent-os",
    path=r"\.?agent-os/specs/[^/]+/spec\.md",
    plain_requirements=True,
    success_role="criteria",
    has_task_list=True,
    lacking_criteria="allowed",
    headings=(
        ("spec scope", "included"),
        ("expected deliverable", "criteria"),
        ("expected deliverables", "criteria"),
        ("existing code to leverage", "implementation"),
        ("reusable components", "implementation"),
    ),
)
CONDUCTOR = Dialect(
    "conductor",
    path=r"conductor/(?:tracks|archive)/[^/]+/spec\.md",
    staged=True,
    plain_requirements=True,
    success_role="criteria",
)
BACKLOG = Dialect(
    "backlog",
    # As in `task-12 - Title.md`. The prefix is the project's own choice.
    path=r"\.?backlog/(?:tasks|drafts|completed)/(?:.+/)?[a-z][a-z-]*-\d[^/]*\.md",
    staged=True,
    plain_requirements=True,
    success_role="criteria",
    logs_work=True,
    headings=(("comments", "implementation"),),
    no_place_for=frozenset({"constraints", "scope"}),
)
BMAD = Dialect(
    "bmad",
    # As in `1.2.story.md` or `1-2-title.md`. Reports on a story lie beside it.
    path=r"(?:docs/(?:stories|sprint-artifacts)|_bmad-output/implementation-artifacts)/(?:.+/)?"
    r"(?![^/]*(?:(?:validation|completion|implementation|qa)[_-](?:report|summary)"
    r"|test-(?:strategy|design|summary)"
    r"|\d[._-](?:code-review|action-items|summary|dod-validation|validation-checklist)\.md))"
    r"(?:story[-_.]?)?\d{1,3}[.-]\d[^/]*\.md"
    r"|_bmad-output/(?:planning-artifacts|specs)/(?:.+/)?(?:prd|spec)\.md",
    staged=True,
    plain_requirements=True,
    success_role="criteria",
    logs_work=True,
    headings=tuple(
        (title, "implementation")
        for title in ("senior developer review", "code review", "code review report", "testing")
    ),
)
GENERIC = Dialect(
    "generic", staged=True, plain_requirements=True, success_role="criteria", has_task_list=True
)

# In this order: an OpenSpec path would pass for Spec Kit's too.
_IN_ORDER = (TASK, OPENSPEC, RUNE, KIRO, SPEC_WORKFLOW, AGENT_OS, CONDUCTOR, BACKLOG, BMAD, SPECKIT)
DIALECTS = {dialect.name: dialect for dialect in (*_IN_ORDER, GENERIC)}

_BY_PATH = lazy.pattern(
    "/(?:" + "|".join(f"({each.path})" for each in _IN_ORDER) + ")$", re.IGNORECASE | re.DOTALL
)
_SPECKIT_PARTS = lazy.pattern(
    rf"{SPECKIT.signature}|\bFR\W{{1,2}}\d|user story \d|acceptance scenarios|^[*_]*feature branch",
    re.IGNORECASE | re.MULTILINE,
)
_ARCHIVE = lazy.pattern(r"/openspec/changes/archive/", re.IGNORECASE)


@lru_cache(maxsize=4096)
def _usual_place(path: str) -> re.Match[str] | None:
    return _BY_PATH.search(path)


def dialect_by_path(path: Path) -> Dialect | None:
    found = _usual_place(path.as_posix())
    return _IN_ORDER[(found.lastindex or 0) - 1] if found else None


def dialect_of(path: Path, text: str) -> Dialect:
    """Many tools and authors write a `specs/*/spec.md`, so that path alone proves no Spec Kit."""
    by_path = dialect_by_path(path)
    if by_path and (by_path is not SPECKIT or _SPECKIT_PARTS.search(text)):
        return by_path
    return dialect_by_content(text)


def dialect_by_content(text: str) -> Dialect:
    for dialect in DIALECTS.values():
        if dialect.signature and re.search(dialect.signature, text, re.IGNORECASE | re.MULTILINE):
            return dialect
    return GENERIC


def dialect_root(path: Path) -> Path | None:
    """The folder that holds the format's own folder, such as `.specs`."""
    found = _usual_place(path.as_posix())
    return _root(found.string[: found.start() + 1]) if found else None


_root = lru_cache(maxsize=256)(Path)  # Many specs share one, and a `Path` is slow to make.


def is_archived(path: Path) -> bool:
    return bool(_ARCHIVE.search(path.as_posix()))
