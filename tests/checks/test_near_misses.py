"""Text that only resembles a fault, and the fault that lies just beyond it."""

import pytest
from spec_parts import CRITERIA, TASK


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
        ("endless-flow", f"{CRITERIA}- Tabs go beds → status → seeds → beds.\n"),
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
