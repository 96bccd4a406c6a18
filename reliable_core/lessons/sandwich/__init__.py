"""Section 4: the sandwich LP, and what a little tolerance buys."""
