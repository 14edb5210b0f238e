"""An error needs proof, and what looks like a statement is read or reported."""

import json

import pytest

from reqlint.engine.linter import Linter
from reqlint.project.config import Config

TASK = ".specs/tasks/a.md"
KIRO = ".kiro/specs/a/requirements.md"
SPECKIT = "specs/001-a/spec.md"
OPENSPEC = "openspec/specs/a/spec.md"
CRITERIA = "## Acceptance Criteria\n\n"
REQUIREMENTS = "# Feature Specification: A\n\n## Requirements\n\n"
FIRST = "- **FR-001**: It MUST open.\n"
STORY = "### User Story 1 - Rent\n\n1. **Given** a, **When** b, **Then** c\n\n"
KIRO_STORY = "### Requirement 1\n\n#### Acceptance Criteria\n\n1. WHEN paid THEN it SHALL open\n\n"


@pytest.fixture
def found(write):
    """Each finding of the rules named, as its severity and the text that it marks."""

    def check(rules, path, text, beside=None):
        for name, content in (beside or {}).items():
            write(name, content)
        report = Linter(Config(), select=rules.split()).lint([write(path, text)])
        return [
            (each.severity[0], each.source_line[each.column - 1 : each.end_column - 1])
            for each in report.diagnostics
        ]

    return check


@pytest.fixture
def read(write):
    return lambda path, text: Linter(Config()).read(write(path, text))


@pytest.mark.parametrize(
    "criterion",
    [
        "WHERE a motor is fitted, THE Vent SHALL open when it is hot",
        "WHILE it is cold, the heater MUST run if the door is shut",
        "WHEN it opens, THE Editor SHALL colour (REPEAT, UNTIL, WHILE), and numbers",
        "WHEN it opens THEN the editor SHALL colour the word IF",
        "WHEN it opens THEN it SHALL know IF, THEN, ELSE and END",
        "When no stall is chosen, Ash, Birch, and Cedar use their own prices.",
        "Given a guest, search, sort and print remain reachable",
        "Given a cart, the total changes when an item is added",
        "Given a reminder, the member picks when.",
        "When a report is made, that report is filed.",
        "If permission granted, records the street, town, and country of the guest",
        "**Given** a circuit, **When** it is drawn, **Then** AND gates are teal",
        "IF IF has no argument THEN the sheet SHALL refuse it",
        "WHEN a key is turned\n- THE SYSTEM SHALL open the door",
        "[ ] **Given** 1,000 doors\n- [ ] **When** I turn a, b and c\n- [ ] **Then** all open",
        "If cancelled by the guest, no fee is charged.",
        "Given When Then steps are highlighted",
        "When a loan is late, is a fine shown?",
        "The guide includes:\n  - How to join\n  - Where to find help",
        "The banner is shown:\n  - When the network drops\n  - When the disk fills",
        "**Und** die Lampe wird für den Gast eingeschaltet",
    ],
)
def test_a_result_in_any_wording(criterion, found):
    assert found("incomplete-scenario", TASK, f"{CRITERIA}- {criterion}\n") == []


@pytest.mark.parametrize(
    ("criterion", "severity"),
    [
        ("Given a guest, a room and a key", "e"),
        ("Given a loan, when the member returns it", "e"),
        ("**Given** a loan **When** the member returns it, late and torn", "e"),
        ("Given a loan, when it is late, then", "e"),
        ("When the member returns a loan", "e"),
        ("When a member signs in they land on the desk", "w"),
        ("When the gong sounds pupils disperse", "w"),
        ("Given a storm, gulls and terns huddle ashore", "w"),
        ("**When** the gong sounds\n  Response: silence", "w"),
    ],
)
def test_a_missing_result_is_an_error_only_where_nothing_could_be_one(criterion, severity, found):
    [(level, _)] = found("incomplete-scenario", TASK, f"{CRITERIA}- {criterion}\n")
    assert level == severity


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (KIRO, f"{KIRO_STORY}### Requirement 1 Note\n\nOld doors stick.\n"),
        (KIRO, f"{KIRO_STORY}### Requirement 1 (continued)\n\nOld doors stick.\n"),
        (KIRO, f"{KIRO_STORY}#### Requirement 1 in practice\n\nOld doors stick.\n"),
        (SPECKIT, f"{STORY}## Requirements\n\n**US1 — Renting**\n\n{FIRST}"),
        (SPECKIT, f"{STORY}## Requirements\n\n- [US1] It MUST open.\n- [US1] It MUST shut.\n"),
        (SPECKIT, f"{STORY}## Results\n\n### User Story 1 - Rent\n\nIt went well.\n"),
        (SPECKIT, f"{REQUIREMENTS}{FIRST}- **FR-001 Note**: Old doors stick.\n"),
        (SPECKIT, f"{REQUIREMENTS}{FIRST}- **FR-001 (amended)**: It MUST open wide.\n"),
        (SPECKIT, f"{REQUIREMENTS}{FIRST}- **FR-002**: The rules (FR-000…\n  FR-001) MUST hold.\n"),
        (SPECKIT, f"{REQUIREMENTS}{FIRST}- **FR-002**: It MUST shut, unlike\n  FR-001 Doors.\n"),
        (SPECKIT, f"{REQUIREMENTS}{FIRST}- **FR-002**: It MUST obey\n  **FR-001** at night.\n"),
        (SPECKIT, f"{REQUIREMENTS}{FIRST}- **FR-002**: It MUST shut.\n  - FR-001 applies too.\n"),
        (SPECKIT, f"{REQUIREMENTS}{FIRST}- **FR-002**: It MUST shut.\n  - **FR-001**: see above\n"),
        (TASK, f"{CRITERIA}- AC1: It opens.\n\n## Criteria\n\n- [x] AC1: Opens\n"),
        (
            "docs/stories/1-2-a.md",
            f"# Story 1.2: A\n\n{CRITERIA}1. It opens.\n\n## Story 0.3 (Bell)\n",
        ),
        (TASK, f"{CRITERIA}### In\n\n- AC-1: a\n- AC-2: b\n\n### Out\n\n- AC-1: c\n- AC-2: d\n"),
        (SPECKIT, f"{REQUIREMENTS}- **FR-1-a**: It MUST open.\n- **FR-1-b**: It MUST shut.\n"),
        (SPECKIT, f"{REQUIREMENTS}- FR-1(a): It MUST open.\n- FR-1(b): It MUST shut.\n"),
        (SPECKIT, f"{REQUIREMENTS}- ~~**FR-001**: It MUST shut.~~\n{FIRST}"),
        (
            OPENSPEC,
            "### Requirement: A\n\n#### Scenario: US1 - Paid\n\n- **THEN** b\n\n"
            "#### Scenario: US1 - Unpaid\n\n- **THEN** c\n",
        ),
    ],
)
def test_an_id_is_defined_only_where_it_opens_a_statement(path, text, found):
    assert found("duplicate-id uncovered-story", path, text) == []


@pytest.mark.parametrize(
    "story",
    [
        "Share (Priority: P3) — DEFERRED to next season\n\nNothing is built.",
        "Share (Out of Scope)\n\nA singer shares a lift.",
        "Share (P3, postponed)\n\nA singer shares a lift.",
        "Share [REMOVED]\n\nA singer shares a lift.",
        "Share (Priority: P3) *(moved to spec 012)*\n\nA singer shares a lift.",
        "Share - Won't do\n\nA singer shares a lift.",
        "~~Share~~\n\nA singer shares a lift.",
        "Share\n\n**Status**: Deferred\n\nA singer shares a lift.",
        "Share\n\n> **Withdrawn** on 2 May.\n\nA singer shares a lift.",
        "Share\n\nA singer shares a lift. This story has been dropped.",
    ],
)
def test_a_story_that_says_it_is_set_aside_is_so(story, found):
    assert found("uncovered-story", SPECKIT, f"{STORY}### User Story 2 - {story}\n") == []


@pytest.mark.parametrize(
    "story",
    [
        "Deferred payment\n\nA singer pays later.",
        "Restore a file (deleted by mistake)\n\nA singer gets it back.",
        "Orders - cancelled\n\nA singer sees them.",
        "Plan for the future\n\nRemoved songs stay listed.",
    ],
)
def test_such_a_word_may_be_the_subject(story, found):
    [(level, _)] = found("uncovered-story", SPECKIT, f"{STORY}### User Story 2 - {story}\n")
    assert level == "e"


@pytest.mark.parametrize(
    ("line", "removed"),
    [
        ("- **FR-002**: *(Withdrawn)* It MUST shut.", True),
        ("- **FR-002** [deferred]: It MUST shut.", True),
        ("- **FR-002**: Removed.", True),
        ("- **FR-002**: Superseded by FR-001.", True),
        ("- **FR-002**: It MUST shut. *(Deferred to v2.)*", True),
        ("- ~~FR-002~~: merged with the first", True),
        ("### Future requirements\n\n- **FR-002**: It MUST shut.", True),
        ("- ~~It MUST shut.~~ → **4.2a**", True),
        ("- **FR-002**: ~~It MUST shut.~~ (a later story)", True),
        ("- **FR-002**: ~~It MAY~~ It MUST shut.", False),
        ("- **FR-002**: Deleted files MUST stay listed.", False),
        ("- **FR-002**: It MUST show the state (cancelled).", False),
        ("- **FR-002**: It MUST export CSV; PDF is deferred to v2.", False),
        ("### Orders (cancelled)\n\n- **FR-002**: It MUST list them.", False),
        ("- **FR-002**: **Rejected** — the form MUST say why.", False),
        ("### Deferred loading\n\n- **FR-002**: It MUST load late.", False),
    ],
)
def test_withdrawn_requirements(line, removed, read):
    assert read(SPECKIT, f"{REQUIREMENTS}{FIRST}{line}\n").requirements[1].removed is removed


@pytest.mark.parametrize(
    ("above", "opening"),
    [
        ("", "- __FR-001__:"),
        ("", r"- **FR\-001**:"),
        ("", r"\- **FR-001**:"),
        ("", r"- \[FR-001\]"),
        ("", "- **FR–001**:"),
        ("", '- <a id="fr"></a>**FR-001**:'),
        ("", "- <!-- new -->FR-001:"),
        ("", "<!-- new -->FR-001:"),
        ("", "- <b>FR-001</b>:"),
        ("", r"- \[ \] FR-001:"),
        ("", "- ☐ FR-001:"),
        ("", "- **[ ] FR-001**:"),
        ("", "- **[✓] FR-001**:"),
        ("", "- **[x]** **FR-001**:"),
        ("", "✅ FR-001:"),
        ("", "- :tada: **FR-001**:"),
        ("", "- (NEW) **FR-001A**:"),
        ("", "- **FR&#8209;001**:"),
        ("", "- **FR 001**:"),
        ("", "> **FR-001**:"),
        ("<table>\n", "<tr><td>FR-001</td><td>"),
        ("", "- [US1] **FR-001**:"),
        ('<img src="a.png">\n', "- **FR-001**:"),
        ("<details>\n<summary>All</summary>\n", "- **FR-001**:"),
        ("!!! note\n\n", "    - **FR-001**:"),
    ],
)
def test_markup_hides_no_id(above, opening, found):
    text = f"{REQUIREMENTS}{above}{opening} It MUST open.\n{opening} It MUST shut.\n"
    assert [level for level, _ in found("duplicate-id", SPECKIT, text)] == ["e"]


@pytest.mark.parametrize(
    "heading",
    [
        "### Tasks",
        "**Tasks**",
        "### Questions",
        "### Notes",
        "### Dependencies",
        "## Phase 2",
        "## Implementation Notes",
        STORY,
    ],
)
def test_a_heading_hides_no_requirement(heading, read):
    spec = read(SPECKIT, f"{REQUIREMENTS}{FIRST}\n{heading}\n\n- **FR-002**: It MUST shut.\n")
    assert [each.id for each in spec.requirements] == ["FR-001", "FR-002"]


@pytest.mark.parametrize("heading", ["### Acceptance Criteria", "**Acceptance Criteria**"])
def test_criteria_that_follow_the_exclusions_are_in_force(heading, read):
    spec = read(TASK, f"## Out of Scope\n\n- Fines\n\n{heading}\n\n- It opens.\n")
    assert [each.text for each in spec.statements] == ["It opens."]


@pytest.mark.parametrize(
    "again", ["### Doors\n\n- FR-001: US1", "### Revised Requirements\n\n- FR-001: It MUST swing."]
)
def test_a_list_that_may_go_over_the_ids_again_is_no_error(again, found):
    assert found("duplicate-id", SPECKIT, f"{REQUIREMENTS}{FIRST}\n{again}\n") == [("w", "FR-001")]


def test_a_row_with_a_demand_is_a_requirement_under_any_heading(read):
    rows = "| R1.1 | A door SHALL open. |\n| R2 | The motor may fail. |\n"
    spec = read(KIRO, f"# Doors\n\n## 1. Motion\n\n| ID | Text |\n|---|---|\n{rows}")
    assert [each.id for each in spec.requirements] == ["R1.1"]


@pytest.mark.parametrize(
    "heading", ["Story DoD Checklist Report", "QA Re-Review (after fixes)", "Code Review"]
)
def test_a_storys_reports_define_nothing_again(heading, found):
    report = (
        "### 1. Requirements Met\n\n- AC1: ✅ The door\n\n- **Given** a, **When** b, **Then** c"
    )
    text = f"# Story 1.1\n\n{CRITERIA}1. **AC1:** It opens.\n\n## {heading}\n\n{report}\n"
    assert found("duplicate-id unread-statement", "docs/stories/1.1.story.md", text) == []


@pytest.mark.parametrize(
    ("name", "is_a_story"),
    [
        ("1-2-order-summary.md", True),
        ("1-2-code-review-queue.md", True),
        ("1-2-code-review.md", False),
        ("1.2-SUMMARY.md", False),
        ("story-1-2-test-summary.md", False),
    ],
)
def test_a_report_beside_a_story_is_no_spec(name, is_a_story, write, run):
    write(f"docs/stories/{name}", f"# Story 1.2\n\n{CRITERIA}1. It opens.\n")
    assert ("no specs found" not in run("check").stderr) is is_a_story


def test_criteria_that_are_gone_over_are_no_error(found):
    listed = "### AC-1: It opens\n\nIt does.\n\n"
    text = f"{CRITERIA}{listed}## Audit\n\n### Acceptance Criteria Validation\n\n#{listed}"
    assert found("duplicate-id", TASK, text) == [("w", "AC-1")]


@pytest.mark.parametrize("cited", ["_Requirements: 1.0_", "**Requirement**: 99.9% pass"])
def test_a_whole_requirement_and_a_share_are_no_dead_ids(cited, found):
    tasks = {".kiro/specs/a/tasks.md": f"- [ ] 1. Open\n  - {cited}\n"}
    assert found("unknown-reference", KIRO, KIRO_STORY, tasks) == []


def test_a_criterion_after_a_label_needs_no_full_stop(read):
    spec = read(KIRO, "# A\n\n### Tidy\n\n**Acceptance**: All files pass the format check\n")
    assert [each.text for each in spec.criteria] == ["All files pass the format check"]


def test_a_line_that_was_pasted_twice_gets_no_new_number(write, run):
    path = write(SPECKIT, REQUIREMENTS + FIRST + FIRST)
    assert ("duplicate-id" in run("fix").stdout, path.read_text().count("FR-001")) == (True, 2)


@pytest.mark.parametrize("lead", ["  - Given", "  - Acceptance:\n    1) Given"])
def test_scenarios_under_a_story_in_a_list(lead, read):
    story = "- US1: As a guest, I want to open a door."
    spec = read(
        SPECKIT, f"## User Stories\n\n{story}\n{lead} a key, when I turn it, then it opens."
    )
    assert [(each.story.id, len(each.steps)) for each in spec.criteria] == [("US1", 3)]


def test_scenarios_under_a_story_that_is_a_line(read):
    steps = "- **Given** a key\n- **When** I turn it\n- **Then** it opens\n"
    stories = "".join(f"**US-00{n}**: As a guest, I want in.\n{steps}\n" for n in (1, 2))
    spec = read(SPECKIT, f"## User Stories\n\n{stories}")
    assert [(c.story.id, len(c.steps)) for c in spec.criteria] == [("US-001", 3), ("US-002", 3)]


def test_ears_on_two_lines_under_user_stories(read):
    spec = read(KIRO, "## User Stories\n\nWHEN a key is turned\nTHE SYSTEM SHALL open the door\n")
    assert len(spec.criteria) == 1


@pytest.mark.parametrize(
    ("name", "dead"),
    [("product/product-spec.md", 0), ("checklists/requirements.md", 1), ("report.md", 1)],
)
def test_a_further_spec_of_the_feature_may_define_an_id(name, dead, found):
    beside = {f"specs/001-a/{name}": FIRST.replace("001", "009")}
    beside["specs/001-a/tasks.md"] = "- [ ] T001 Ring (FR-009)\n"
    assert len(found("unknown-reference", SPECKIT, REQUIREMENTS + FIRST, beside)) == dead


def test_an_unknown_id_in_two_lists_is_no_error(found):
    listed = "- F-013: Cards\n\n"
    text = f"{REQUIREMENTS}### Front\n\n{listed}### Back\n\n{listed}"
    assert found("duplicate-id", SPECKIT, text) == [("w", "F-013")]


def test_a_change_without_a_delta_is_one_finding(write):
    path = write("openspec/changes/doors/proposal.md", "## Why\n\nDoors stick.\n")
    assert [each.rule for each in Linter(Config()).lint([path]).diagnostics] == ["malformed-spec"]


def test_a_dotted_id_in_another_group_is_not_renumbered(write, run):
    text = (
        f"{REQUIREMENTS}### REQ-1: Doors\n\n#### REQ-2.1: Open\n\nIt MUST open.\n\n"
        "### REQ-2: Bells\n\n#### REQ-2.1: Ring\n\nIt MUST ring.\n"
    )
    path = write(SPECKIT, text)
    assert ("duplicate-id" in run("fix").stdout, path.read_text()) == (True, text)


def test_an_example_of_an_extension_is_no_spec(write, run):
    write(".specify/extensions/notes/templates/specs/001-example/spec.md", REQUIREMENTS + FIRST)
    write(".specify/specs/001-a/spec.md", REQUIREMENTS + FIRST)
    files = json.loads(run("check", "--format=json").stdout)["files"]
    assert [each["path"] for each in files] == [".specify/specs/001-a/spec.md"]


def test_a_plan_in_a_spec_defines_nothing(read):
    plan = "## Tasks\n\n- [ ] FR-009: build the door\n- FR-001: MUST come first\n"
    assert len(read(SPECKIT, f"{REQUIREMENTS}{FIRST}\n{plan}").requirements) == 1


def test_a_phase_hides_no_story(read):
    later = KIRO_STORY.replace("Requirement 1", "Requirement 2")
    spec = read(KIRO, f"{KIRO_STORY}## Phase 2: Cars\n\n{later}")
    assert [each.id for each in spec.criteria] == ["1.1", "2.1"]


@pytest.mark.parametrize(
    "heading", ["## :memo: Acceptance Criteria", '## Criteria <a id="c"></a>', "## B. Criteria"]
)
def test_decorated_headings(heading, read):
    assert len(read(TASK, f"{heading}\n\n- It opens.\n").criteria) == 1


@pytest.mark.parametrize(
    ("path", "text", "count"),
    [
        (KIRO, "### Requirement 1\n\n#### Hyväksyntä\n\n1. WHEN a THEN b\n2. Ovi aukeaa\n", 2),
        (KIRO, "### Vaatimus 1\n\n#### Hyväksyntä\n\n1. WHEN a THE ovi SHALL aueta\n", 1),
        (KIRO, "## Requirements\n\n### Vaatimus 1\n\n1. WHEN a THE ovi SHALL aueta\n", 1),
        (SPECKIT, "### US1 — Weigh\n\n**Given** a parcel, **when** weighed,\n**then** b.\n", 1),
        (SPECKIT, "# Feature Specification: A\n\n## Success Criteria\n\n- [ ] It prints\n", 1),
        (SPECKIT, "## Review & Acceptance Checklist\n\n- [ ] A dry run deletes nothing.\n", 1),
        (SPECKIT, "## Review & Acceptance Checklist\n\n- [ ] No implementation details\n", 0),
        (TASK, f"{CRITERIA}**AC1 — It opens.**\n\n**AC2 — It shuts.** It locks too.\n", 2),
        (TASK, f"{CRITERIA}| When | Then |\n|-|-|\n| a | b |\n<!-- a note -->\n| c | d |\n", 2),
        (TASK, f"{CRITERIA}**When** a\n**Then** it has:\n- b\n- c\n**And** d:\n- b\n- c\n", 1),
        ("a.md", "## Capabilities\n\n- **CAP-1**\n  - **intent:** a\n  - **success:** b\n", 1),
        ("a.md", "#### FR-1: Offer\n\n**Consequences (testable):**\n- It is listed.\n", 1),
    ],
)
def test_criteria_in_unusual_places(path, text, count, read):
    assert len(read(path, text).criteria) == count


@pytest.mark.parametrize(
    ("path", "text", "levels"),
    [
        (TASK, "## Description\n\nA.\n\n## Requirements\n\n- It must open.\n", ["e"]),
        (SPECKIT, "# Feature Specification: A\n\n## Out of Scope\n\n- Fines\n", ["e"]),
        (SPECKIT, f"{REQUIREMENTS}{FIRST}", ["w"]),
        ("backlog/tasks/task-1 - A.md", "## Description\n\nOpen it.\n", ["w"]),
        ("agent-os/specs/a/spec.md", "## Specific Requirements\n\n- Open it\n", []),
    ],
)
def test_no_criteria(path, text, levels, write):
    report = Linter(Config(), select=["missing-section"]).lint([write(path, text)])
    assert [each.severity[0] for each in report.diagnostics if "criteria" in each.message] == levels


@pytest.mark.parametrize(
    ("text", "reported"),
    [
        ("## Risks\n\nIt SHALL beep.\nIt SHALL blink.\n", ["It SHALL beep."]),
        ("## Implementation Notes\n\n- It SHALL beep.\n", ["- It SHALL beep."]),
        ("## Notes\n\n- Given a, when b, then c\n", ["- Given a, when b, then c"]),
        ("## Notes\n\n- **FR-007**: The bell rings.\n", ["- **FR-007**: The bell rings."]),
        ("## Notes\n\n- **FR-001**: It came from support.\n", []),
        ("## Notes\n\n<!-- It SHALL beep. -->\n\n```\nIt SHALL beep.\n```\n", []),
        ("## Out of Scope\n\n- It SHALL NOT beep.\n", []),
    ],
)
def test_unread_statements(text, reported, found):
    marked = found("unread-statement", SPECKIT, f"{REQUIREMENTS}{FIRST}\n{text}")
    assert [line for _, line in marked] == reported


@pytest.mark.parametrize(
    "name", ["specs/001-a/tasks.md", "specs/001-a/plan.md", ".out-of-scope/x.md"]
)
@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_a_side_file_that_cannot_be_read_is_named(name, encoding, write, run):
    write(name, "# The café\n".encode(encoding))
    output = run("check", "--select=unreadable-file", write(SPECKIT, REQUIREMENTS + FIRST)).stdout
    assert name in output


ROLES = {"specs/006-roles/spec.md": f"{REQUIREMENTS}- **FR-056**: It MUST invite.\n"}


@pytest.mark.parametrize(
    ("name", "line", "expected"),
    [
        ("tasks.md", "- [ ] T001 Ring (FR-009)\n- [ ] T002 Stop (FR-009)", [("e", "FR-009")]),
        ("tasks.md", "- [ ] T001 Delete removed doors (FR-009)", [("e", "FR-009")]),
        ("tasks.md", "- [ ] T001 Ring as in 006-roles FR-099", [("e", "FR-099")]),
        ("tasks.md", "- [ ] T001 Ring as in roles FR-056", []),
        ("tasks.md", "- [ ] T001 Amend `006-roles`.\n  Keep the text of FR-056.", []),
        ("tasks.md", "Amend FR-056 of 006-roles.\n\n- [ ] T001 Reword FR-056", []),
        ("tasks.md", "Amend FR-056 of 006-roles.\n\n- [ ] T001 Ring (FR-009)", [("e", "FR-009")]),
        ("tasks.md", "- [ ] T001 Ring (FR-001/009)", [("e", "009")]),
        ("tasks.md", "- [ ] T001 Ring, as FR-1 / 009 / 012 did", []),
        ("tasks.md", "- [ ] T001 Ring (FR-M7 of the master list)", []),
        ("tasks.md", "- [ ] T001 Ring (merger of FR-001 + FR-009)", []),
        ("tasks.md", "## FR-009: Shut", [("e", "FR-009")]),
        ("tasks.md", "- [ ] T001 Ring, FR-009: Shut", [("e", "FR-009")]),
        ("tasks.md", "FR-009 and its tasks do not exist.", []),
        ("tasks.md", "任务所属（例如：FR-001、FR-009）", []),
        ("tasks.md", "Cite what a task serves (e.g., FR-001, FR-009).", []),
        ("tasks.md", "FR-009, once planned for bells,\nwas never adopted.", []),
        ("tasks.md", "FR-008 and FR-009 were dropped.", []),
        ("tasks.md", "- [ ] T001 Ring (FR-001, formerly FR-009)", []),
        ("tasks.md", "- [ ] T001 Set up (FR-000), and silence FR2086", []),
        ("plan.md", "The bell covers FR-009.", [("w", "FR-009")]),
        ("plan.md", "The limit (FR-056) stays.", []),
        ("design.md", "**Validates: FR-009**", [("e", "FR-009")]),
        ("design.md", "```\nFR-009\n```", []),
    ],
)
def test_dead_ids(name, line, expected, found):
    beside = {**ROLES, f"specs/001-a/{name}": f"{line}\n"}
    assert found("unknown-reference", SPECKIT, REQUIREMENTS + FIRST, beside) == expected


def test_one_task_list_serves_requirements_and_a_bugfix(found):
    beside = {
        ".kiro/specs/a/bugfix.md": "### Expected Behavior\n\n2.1 WHEN late THEN it SHALL wait\n",
        ".kiro/specs/a/tasks.md": "- [ ] 1. Build\n  - _Requirements: 1.1, 2.1, 9.9_\n",
    }
    assert found("unknown-reference", KIRO, KIRO_STORY, beside) == [("e", "9.9")]


def test_a_number_that_the_spec_shows_is_not_dead(found):
    text = f"{KIRO_STORY}#### Notes\n\n2. It SHALL shut\n\n### NFR 2\n\n1. It SHALL be quiet\n"
    tasks = "- [ ] 1. Build\n  - _Requirements: 1.2, 1.3, 2.1_\n  - System requirements: 4 GB\n"
    beside = {".kiro/specs/a/tasks.md": tasks}
    assert found("unknown-reference", KIRO, text, beside) == [("e", "1.3")]


def gherkin(*lines):
    return CRITERIA + "```gherkin\n" + "\n".join(lines) + "\n```\n"


@pytest.mark.parametrize(
    "lines",
    [
        ("# language: de", "Szenario: A", "Angenommen ein Buch", "Wenn es fehlt", "Dann nichts"),
        ("# language: fi", "Tapaus: A", "Oletetaan kirja", "Kun se puuttuu", "Niin ei mitään"),
        ("# language: ja", "シナリオ: A", "前提本がある", "もし本がない", "ならば何もない"),
        ("Scénario: A", "Soit un livre", "Lorsqu'il manque", "Alors rien"),
        ("Scenario: A", "Given a", "* b", "When c:", '"""', "Scenario: B", "Then", '"""', "Then d"),
        ("Scenario: A", "Given a:", "| when | then |", "When b", "Then c"),
    ],
)
def test_gherkin(lines, read, found):
    [criterion] = read(TASK, gherkin(*lines)).criteria
    assert [step.kind for step in criterion.steps] == ["given", "when", "then"]
    assert [level for level, _ in found("incomplete-scenario", TASK, gherkin(*lines[:-1]))] == ["e"]


@pytest.mark.parametrize(
    ("lines", "marked"),
    [
        (("Scenario Outline: A", "When <a>", "Then b"), ["Scenario Outline: A"]),
        (("Scenario Outline: A", "When <a>", "Then b", "Examples:", "| a | b |"), ["b"]),
        (("Scenario Outline: A", "When <a>", "Then <b>", "Examples:", "| a | bb |"), ["<b>"]),
        (("Scenario Outline: <b>", "When <a>", "@x", "Examples:", "| a | b | note |"), []),
        (("Scenario Outline: A", "When <a>", "Then <b>x</b>", "Examples:", "| a |"), []),
        (("# language: de", "Szenariogrundriss: A", "Wenn <a>", "Beispiele:", "| b |"), ["<a>"]),
    ],
)
def test_outlines(lines, marked, found):
    assert [text for _, text in found("outline-mismatch", TASK, gherkin(*lines))] == marked


@pytest.mark.parametrize(
    ("included", "excluded", "overlap"),
    [
        ("Raise tickets", "Raising tickets", True),
        ("Customising labels", "Label customization", True),
        ("Suspend accounts", "Account suspension", True),
        ("A way to export reports", "Report export", True),
        ("Users can archive boards", "Ability to archive boards", True),
        ("Drivers rate passengers", "Passengers are rated by drivers", True),
        ("Drivers rate passengers", "Passengers rate drivers", False),
        ("Drivers rate passengers", "Drivers are rated by passengers", False),
        ("A tutor can message a pupil", "A pupil can message a tutor", False),
        ("Driver ratings of passengers", "Passenger ratings of drivers", False),
        ("Admins can export reports", "Users can export reports", False),
    ],
)
def test_scope_overlap(included, excluded, overlap, found):
    text = f"## Scope\n\n- Included: {included}\n- Excluded: {excluded}\n"
    assert bool(found("scope-overlap", TASK, text)) is overlap


def test_an_exclusion_in_other_words(found):
    scope = "## Scope\n\n- Included: renting a locker\n- Excluded: advance booking\n\n"
    assert found("excluded-but-required", TASK, f"{scope}{CRITERIA}- I book a locker in advance.\n")


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("compound-requirement", "### Requirement: Hold\n"),
        ("placeholder", f"{CRITERIA}- It highlights TBD placeholders.\n"),
        ("placeholder", f"{CRITERIA}- A new booking waits to be confirmed.\n"),
        ("placeholder", f"{CRITERIA}- A guest must pay within a day to be confirmed.\n"),
        ("placeholder", f"{CRITERIA}- Log the failure, and remove TODO\n"),
        (
            "incomplete-scenario",
            f"{CRITERIA}### AC1: Offline\n- [ ] Alarms ring\n- [ ] If made offline: no sync\n",
        ),
        (
            "step-order",
            f"{CRITERIA}- WHEN a key is hit, THE Till SHALL fill the Amount Given box\n",
        ),
        (
            "step-order",
            f"{CRITERIA}### AC1: Load\n- If set, log it\n- Given: a\n- When: b\n- Then: c\n",
        ),
        ("endless-flow", f"{CRITERIA}- The status goes todo → doing → done → doing.\n"),
        (
            "unread-statement",
            f"{CRITERIA}- It opens.\n\n## Notes\n\n- **Given-When-Then** is the style of tests\n",
        ),
        ("unknown-reference", "## Requirements\n\n- BR-1: Holidays, BR-2: Closures\n"),
        ("unknown-reference", f"{CRITERIA}- AC1: It opens.\n- (!?) AC2: It shuts.\n"),
        ("unknown-reference", "## Requirements\n\n- BR-15.1: It MUST show the alerts of BR-2.6.\n"),
        (
            "unmeasurable-nfr",
            f"{CRITERIA}- **Latency**: It keeps a sub-5 second delay under load.\n",
        ),
        ("endless-flow", f"{CRITERIA}- The states are a fetch → check → sort → fetch cycle.\n"),
        (
            "incomplete-scenario unread-statement",
            f"{CRITERIA}**Given** a guide\n**When** I open it\n**Then** it explains:\n"
            "  - When each job runs\n  - What each step does\n",
        ),
        (
            "untestable-criterion",
            f"{CRITERIA}### AC1. Privacy\n\n#### AC1.1 Consent\n\n- A guest can opt out.\n",
        ),
        (
            "duplicate-id",
            "".join(
                f"## Issue {n}\n\n#{CRITERIA}- AC1: It opens.\n- AC2: It shuts.\n\n" for n in "abc"
            )
            + f"## Last\n\n#{CRITERIA}- AC3: It rings.\n",
        ),
        (
            "uncovered-requirement",
            "## Requirements\n\n### REQ-1: Doors\n\n#### Functional Requirements\n\n"
            f"- FR-1.1: It MUST open.\n\n##{CRITERIA}- A paid door opens.\n\n"
            "## Non-Functional Requirements\n\n### NFR-1: Noise\n\nIt MUST stay under 40 dB.\n",
        ),
        ("endless-flow", f"{CRITERIA}- The states are fetch → check → sort → fetch or gone.\n"),
        ("unmeasurable-nfr", f"{CRITERIA}- The number is red, and scales with the damage.\n"),
        (
            "unread-statement",
            f"{CRITERIA}**Given** a build\n**When** it ends\n**Then** these pass:\n- [ ] Lint\n",
        ),
        (
            "orphan-criterion",
            "## User Stories\n\n### US-1: Open\n\n- Given a key, when I turn it, then it opens\n\n"
            f"{CRITERIA}### AC-1: Logging\n\n- Each turn is logged\n",
        ),
        (
            "unknown-reference duplicate-id",
            f"{CRITERIA}1. **[FR29]** It opens.\n2. **[FR29]** It shuts.\n3. It rings (FR79).\n",
        ),
        ("unknown-reference", f"{CRITERIA}- AC1: It lifts the block of Story 7-3 AC13.\n"),
        (
            "incomplete-scenario",
            f"{CRITERIA}1. **AC1: Links**\n   - A key\n   - If set, a form\n   - If not, none\n",
        ),
        (
            "duplicate-criterion",
            f"{CRITERIA}| AC | Tasks |\n|---|---|\n| AC-1 | Task 3 |\n| AC-2 | Task 3 |\n",
        ),
        ("endless-flow", f"{CRITERIA}- The state is kept.\n- I go home → list → form → list.\n"),
        (
            "unknown-reference",
            "## Requirements\n\n- FR-1–3: It MUST open.\n- FR-4: As FR-2 does.\n",
        ),
        ("placeholder", f"# A\n\n**Status**: TODO\n\n{CRITERIA}- It opens.\n"),
        ("unmeasurable-nfr", f"{CRITERIA}- Any host (high-throughput or not) can set the limit.\n"),
        (
            "untestable-criterion",
            f"{CRITERIA}| Goal | Met |\n|---|---|\n| Press coverage | Yes |\n",
        ),
        *(
            ("uncovered-scope", f"# Unit tests\n\n{scope}\n\n{CRITERIA}- A bed is listed.\n")
            for scope in (
                "## Scope\n\n- `src/frost/alarm.py` (the sender)",
                "## Scope\n\n- **Verify:**\n  - a bed",
                "## Scope\n\n- Fixing unit tests of frost warnings",
                "## Scope\n\n### Known causes\n\n- Frost warnings",
                "## Later\n\n### Scope\n\n- Frost warnings",
                "## Analysis\n\n### Scenario 1: Frost warnings\n\nIt freezes.",
            )
        ),
        ("open-clarification", f"{CRITERIA}- [NEEDS CLARIFICATION: yearly?] Resolved: yes.\n"),
        (
            "uncovered-scope",
            f"# Passwords\n\n## Scope\n\n- Included: setting a password\n\n{CRITERIA}"
            "- A submitted password is stored.\n",
        ),
        (
            "endless-flow",
            f"{CRITERIA}- It ends.\n\n```mermaid\nstateDiagram-v2\n"
            "state On {\nA --> B\nB --> A\n}\nOn --> [*]\n```\n",
        ),
    ],
)
def test_near_misses(rule, text, found):
    assert found(rule, TASK, text) == []


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("placeholder", "## Notes\n\nIt must keep a limit that is to be confirmed."),
        ("placeholder", "## Notes\n\nIt must use a limit to be decided."),
        ("incomplete-scenario", f"{CRITERIA}- When a guest opens it, selects red, green, and blue"),
        ("unknown-reference", "## Requirements\n\n- BR-15.1: It MUST show the alerts of BR-15.6."),
        ("unknown-reference", "## Requirements\n\n- BR-1.1: It MUST show the alerts of BR-2.1."),
        ("unmeasurable-nfr", "## Requirements\n\n- FR-1: It MUST scale with the number of guests."),
        ("endless-flow", "## Notes\n\nThe transitions:\n\n- new → held\n- held → late → held"),
        ("placeholder", "## Notes\n\nOwner: TODO"),
        ("uncovered-scope", "## Scope\n\n### In scope\n\n- Frost warnings from `api/frost.json`"),
        ("uncovered-scope", "## User Scenarios\n\n### Scenario 1: Frost warnings\n\nIt freezes."),
    ],
)
def test_what_lies_just_beyond_a_near_miss(rule, text, found):
    assert len(found(rule, TASK, f"# A\n\n{text}\n\n{CRITERIA}- A bed is listed.\n")) == 1


def test_a_baseline_with_one_entry_for_each_place_excuses_the_joined_finding(write, run):
    write(SPECKIT, REQUIREMENTS + FIRST)
    rows = ["| T001 | Ring | FR-009 |", "| T002 | Stop the bell at night | FR-009 |"]
    write("specs/001-a/tasks.md", "\n".join(rows))
    entry = {"path": "specs/001-a/tasks.md", "rule": "unknown-reference"}
    accepted = [
        {**entry, "message": "FR-009 is not defined in spec.md", "text": row} for row in rows
    ]
    write("old.json", json.dumps({"version": 1, "accepted": accepted}))
    assert run("check", "--select=unknown-reference").exit_code == 1
    assert run("check", "--select=unknown-reference", "--baseline", "old.json").exit_code == 0
