"""Writes the records of rejected ideas. `reqlint.checks.scope.records` reads them."""
