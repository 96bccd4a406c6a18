"""The work of many runs that several lessons share: repeats, sweeps and remedies."""
