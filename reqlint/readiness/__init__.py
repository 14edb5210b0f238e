"""Whether a spec is ready to build: its score, its trace, and the ideas turned down before it."""
