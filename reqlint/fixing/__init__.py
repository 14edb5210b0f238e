"""Changes to files. Every command writes through `writer`."""
