"""The checks of a student's code. Each runs it on hard problems, and explains the first failure that it finds."""
