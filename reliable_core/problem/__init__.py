"""What is given: domains, formulas, preset targets, samples and oracles."""
