"""The notes of `check --llm`. They are rules so that they can be explained and suppressed."""

from reqlint.checks.rule import engine_rule
from reqlint.model.findings import Severity
from reqlint.model.review_kinds import NOTE_NAMES, UNCONFIRMED_CLAIM

for name in (*NOTE_NAMES.values(), UNCONFIRMED_CLAIM):
    engine_rule(name, Severity.NOTE, "llm")
