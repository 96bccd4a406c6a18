"""The steps of the longer lessons."""
