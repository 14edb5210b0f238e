"""Repairs that need a look. None invents a number or a behaviour."""
