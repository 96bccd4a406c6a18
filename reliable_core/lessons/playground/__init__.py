"""Every key of a scenario: one run, two side by side, or a sweep."""
