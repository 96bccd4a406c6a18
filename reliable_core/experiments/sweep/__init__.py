"""Run a scenario over a grid of settings and several seeds, for one row a trial."""
