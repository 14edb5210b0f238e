"""Repairs that keep the meaning."""
