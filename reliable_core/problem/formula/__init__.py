"""The language in which every target is written. docs/formulas.md is its reference."""
