"""English, as far as the checks need it: words, stems, clauses, quantities, phrases."""
