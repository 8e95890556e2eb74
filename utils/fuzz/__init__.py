"""Generators of payloads. Each has `generate`, which writes a function, and `STEPS`, which rewrite its `%target`s."""
