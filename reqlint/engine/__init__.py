"""Finds specs, picks their rules, runs them, and applies suppressions."""
