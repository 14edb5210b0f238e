"""Walks the sections and decides which entries and headings are units, and of what kind."""

import re
from typing import cast

from reqlint.dialects.entries import Entry, has_id, nested_entries, read_entries
from reqlint.dialects.grouping import (
    criterion_entries,
    join_steps,
    opens_with_condition,
    states_demand,
)
from reqlint.dialects.headings import normal, unit_heading
from reqlint.dialects.identifiers import id_key, identifier, kind_of, leading_id
from reqlint.dialects.sections import REQUIREMENT_ROLES
from reqlint.dialects.units import (
    Head,
    UnitFields,
    entry_head,
    heading_head,
    unit_fields,
    unit_steps,
)
from reqlint.model import (
    Criterion,
    Dialect,
    Identifier,
    Item,
    Requirement,
    RequirementKind,
    Section,
    Story,
)
from reqlint.source import Span

_UNIT_ROLES = REQUIREMENT_ROLES | {"criteria", "stories", "scenarios", "removed", "description", ""}
_KIND_BY_ROLE = {"nonfunctional": "nonfunctional", "rules": "rule", "success": "success"}
_AS_A = re.compile(r"[*_\s]*(?:User Story\W*)?As(?: an?| the)?\b", re.IGNORECASE)
_NOTHING = re.compile(r"\W*(?:none|n/?a|not applicable)\b[^,;]{0,30}$", re.IGNORECASE)


class UnitCollector:
    def __init__(self, text: str, dialect: Dialect, english: bool) -> None:
        self.text, self.dialect, self.english = text, dialect, english
        self.stories: list[Story] = []
        self.requirements: list[Requirement] = []
        self.criteria: list[Criterion] = []
        self.scenarios: list[Item] = []
        self._owners: dict[Section, Story | Requirement] = {}
        self._last_number: dict[Story, int] = {}
        self._taken_until = 0
        self._taken_keys: set[str] = set()

    def collect(self, sections: list[Section]) -> None:
        for index, section in enumerate(sections):
            if section.span.start < self._taken_until:
                continue
            kind = self._heading_kind(section)
            if kind and section.role not in ("prompt", "implementation", "template", "done"):
                self._read_unit_section(kind, section, sections[index + 1 : index + 40])
            elif section.role == "criteria":
                self._read_criteria(section, criterion_entries(self.text, self._entries(section)))
            elif section.role in _UNIT_ROLES:
                self._read_mixed(section)

    def _entries(self, section: Section) -> list[Entry]:
        return read_entries(self.text, section.blocks)

    def _heading_kind(self, section: Section) -> str:
        if not section.heading:
            return ""
        named = unit_heading(section.title)
        if named and named.kind == "requirement":
            return "story" if self.dialect.numbered_stories else "functional"
        if named and named.kind == "story":
            return "story"
        if named:
            owned = self._owner(section, Requirement) or self._owner(section, Story)
            proves = self.dialect.scenarios_prove_requirements or owned
            return (
                "criterion"
                if proves or section.role in ("criteria", "requirements")
                else "scenario"
            )
        found = leading_id(self.text, *section.heading.title)
        if not found or section.role not in _UNIT_ROLES:
            return ""
        if section.role == "criteria":
            return "criterion"
        return kind_of(found[0]) or ("functional" if section.role in REQUIREMENT_ROLES else "")

    def _read_unit_section(self, kind: str, section: Section, following: list[Section]) -> None:
        if kind in ("criterion", "scenario"):
            self._read_scenario_section(kind, section, following)
            return
        entries = join_steps(self.text, self._entries(section))
        nested = [each for each in entries if self._is_nested_criterion(kind, each)]
        end = nested[0].span.start if nested else section.body.end
        head = heading_head(self.text, section, end)
        if kind == "story":
            self._owners[section] = self._add_story(self._as_story(head, section), section)
        else:
            head = head if kind_of(head.identifier) or not head.identifier else self._named(head)
            self._owners[section] = self._add_requirement(kind, head, section, None)
        self._read_criteria(section, nested)

    def _read_scenario_section(self, kind: str, section: Section, following: list[Section]) -> None:
        inner = [each for each in following if each.span.start < section.span.end]
        if any(
            self._heading_kind(each) or each.role == "criteria" != section.role for each in inner
        ):
            inner = []
        end = inner[-1].body.end if inner and kind == "criterion" else section.body.end
        head = heading_head(self.text, section, end)
        self._taken_until = end
        entries = join_steps(self.text, self._entries(section))
        listed = [each for each in entries if each.number and opens_with_condition(self.text, each)]
        if kind == "scenario":
            self.scenarios.append(Item(self._fields(head, section)["passage"].text, head.span))
        elif listed and not self.dialect.scenarios_prove_requirements:
            self._read_criteria(section, listed)
        else:
            self._add_criterion(self._named(head), section)

    def _named(self, head: Head) -> Head:
        """The number in "Scenario 2" is local to its parent, and so no ID."""
        return (
            head if head.identifier and head.identifier.family else head._replace(identifier=None)
        )

    def _as_story(self, head: Head, section: Section) -> Head:
        found = head.identifier
        if not found or found.family:
            return head
        named = unit_heading(section.title)
        if self.dialect.numbered_stories and named and named.kind == "requirement":
            return head
        text = f"US{found.text}"
        return head._replace(identifier=Identifier(text, id_key(text), found.span))

    def _is_nested_criterion(self, parent_kind: str, entry: Entry) -> bool:
        found = leading_id(self.text, entry.content, entry.span.end)
        if found or entry.form == "gherkin":
            return not found or kind_of(found[0]) == "criterion"
        if parent_kind != "story" or entry.form != "item":
            return False
        demands = self.dialect.numbered_stories and states_demand(self.text, entry)
        return demands or entry.checkbox or opens_with_condition(self.text, entry)

    def _read_criteria(self, section: Section, entries: list[Entry]) -> None:
        numbers = {self.text[slice(*each.number)] for each in entries if each.number}
        for position, entry in enumerate(entries, 1):
            head = entry_head(self.text, entry)
            if head.identifier and head.identifier.key in self._taken_keys:
                # A criterion that opens with a requirement's ID cites it.
                head = head._replace(identifier=None)
            if self.dialect.numbered_stories and entry.number and not head.identifier:
                # A list numbered "1." throughout counts up when it is shown.
                shown = position if numbers == {"1"} else None
                head = head._replace(identifier=self._number(section, entry.number, shown))
            self._add_criterion(head, section)

    def _number(self, section: Section, span: Span, shown: int | None) -> Identifier | None:
        story, written = self._owner(section, Story), self.text[span.start : span.end]
        if "." in written:
            return identifier(written, span)
        if not isinstance(story, Story) or not story.identifier or story.identifier.family:
            return None
        number, last = shown or int(written), self._last_number.get(story, 0)
        if last < 0 or (number == 1 and last > 1):
            # A second list under one story: nobody could cite its items by number.
            self._last_number[story] = -1
            return None
        self._last_number[story] = number
        return identifier(f"{story.id}.{number}", span)

    def _read_mixed(self, section: Section) -> None:
        """Outside Acceptance Criteria, an ID's prefix or else the section says what an entry is."""
        listing = section.role not in ("", "description")
        if not listing and not re.search(r"\b(?:N?FR|AC|US|SC|BR|REQ)-?\d", section.passage.raw):
            return
        entries = (
            join_steps(self.text, self._entries(section))
            if section.role != "scenarios"
            else self._entries(section)
        )
        plain = not any(has_id(self.text, each) for each in entries)
        owner: Story | Requirement | None = None
        for entry in entries:
            if entry.form != "code":
                owner = self._read_entry(entry, section, owner, plain)

    def _read_entry(
        self, entry: Entry, section: Section, owner: Story | Requirement | None, plain: bool
    ) -> Story | Requirement | None:
        """Returns the story or requirement that criteria after this entry belong to."""
        head = entry_head(self.text, entry)
        kind = self._entry_kind(entry, head, section, plain)
        nested = nested_entries(self.text, entry) if entry.blocks else []
        inner = [each for each in nested if self._is_inner_unit(each, kind)]
        if inner:
            before = self.text[head.span.start : inner[0].span.start].rstrip()
            head = head._replace(span=Span(head.span.start, head.span.start + len(before)))
        if kind == "criterion":
            self._add_criterion(head, section, owner)
        elif kind == "story":
            owner = self._add_story(head, section)
        elif kind == "scenario":
            self.scenarios.append(Item(self._fields(head, section)["passage"].text, head.span))
        elif kind and (head.identifier or not inner):
            story = owner if isinstance(owner, Story) else None
            owner = self._add_requirement(kind, head, section, story)
        for each in inner:
            self._read_entry(each, section, owner, plain=False)
        return owner

    def _is_inner_unit(self, entry: Entry, parent_kind: str) -> bool:
        found = leading_id(self.text, entry.content, entry.span.end)
        return bool(found and kind_of(found[0]) and parent_kind != "criterion")

    def _entry_kind(self, entry: Entry, head: Head, section: Section, plain: bool) -> str:
        role, kind = section.role, kind_of(head.identifier)
        restates = head.identifier and head.identifier.key in self._taken_keys
        if restates and (role in ("", "description") or self._is_summary(entry, section)):
            return ""
        if role in ("", "description"):
            # Elsewhere an ID that opens a row or a line is as often a reference as a definition.
            defines = entry.form == "item" and self.text.startswith("**", entry.content)
            return kind if defines or (kind and entry.form != "row" and not role) else ""
        if head.identifier:
            fallback = "functional" if role in REQUIREMENT_ROLES else ""
            return kind or fallback or {"stories": "story", "scenarios": "scenario"}.get(role, "")
        if role in ("stories", "scenarios"):
            if _AS_A.match(self.text, entry.content):
                return "" if self._owner(section, Story) else "story"
            listed = entry.form in ("item", "gherkin") or self.text.startswith("**", entry.content)
            return "scenario" if listed and role == "scenarios" else ""
        if _NOTHING.match(self.text[entry.content : entry.span.end]):
            return ""
        listed = entry.form in ("item", "row") and plain and role in REQUIREMENT_ROLES
        owned = self._owner(section, Requirement) or self._owner(section, Story)
        return "functional" if listed and self.dialect.plain_requirements and not owned else ""

    def _is_summary(self, entry: Entry, section: Section) -> bool:
        """A table or a checklist, apart from the units that it lists again."""
        earlier = [*self.requirements[-1:], *self.stories[-1:]]
        return (entry.form == "row" or entry.checkbox) and all(
            each.section != section for each in earlier
        )

    def _owner(
        self, section: Section, kind: type[Story | Requirement]
    ) -> Story | Requirement | None:
        owners = (self._owners.get(each) for each in section.lineage())
        return next((owner for owner in owners if isinstance(owner, kind)), None)

    def _fields(self, head: Head, section: Section) -> UnitFields:
        return unit_fields(head, section, self.english, self.dialect.numbered_stories)

    def _add_story(self, head: Head, section: Section) -> Story:
        self.stories.append(Story(**self._fields(head, section)))
        self._take(head)
        return self.stories[-1]

    def _add_requirement(
        self, kind: str, head: Head, section: Section, story: Story | None
    ) -> Requirement:
        if kind == "functional":
            kind = _KIND_BY_ROLE.get(section.role, kind)
        story = story or cast(Story | None, self._owner(section, Story))
        fields = self._fields(head, section)
        requirement = Requirement(**fields, kind=cast(RequirementKind, kind), story=story)
        if fields["passage"].visible.strip():
            self.requirements.append(requirement)
            self._take(head)
        return requirement

    def _take(self, head: Head) -> None:
        if head.identifier and head.identifier.family:
            self._taken_keys.add(head.identifier.key)

    def _add_criterion(
        self, head: Head, section: Section, owner: Story | Requirement | None = None
    ) -> None:
        fields = self._fields(head, section)
        if not fields["passage"].visible.strip():
            return
        story = owner if isinstance(owner, Story) else self._owner(section, Story)
        requirement = owner if isinstance(owner, Requirement) else self._owner(section, Requirement)
        fields["removed"] |= bool(requirement and requirement.removed)
        titles = (normal(each.title) for each in section.lineage())
        self.criteria.append(
            Criterion(
                **fields,
                steps=unit_steps(head, fields["passage"], fields["english"]),
                nonfunctional=any(re.match("non ?functional|nfr", title) for title in titles),
                story=cast(Story | None, story),
                requirement=cast(Requirement | None, requirement),
            )
        )
