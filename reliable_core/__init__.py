"""Reliable agnostic learning, after Kalai, Kanade and Mansour."""
