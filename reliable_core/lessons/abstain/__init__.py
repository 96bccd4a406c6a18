"""Section 3: two one-sided learners make one that is almost never wrong."""
