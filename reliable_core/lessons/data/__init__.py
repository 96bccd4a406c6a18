"""A table of the visitor's own: readable rules or a sandwich, with a certificate."""
