"""Axis-aligned boxes: the concept, the search for the best one, and their learners."""
