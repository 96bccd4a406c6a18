"""Many runs at once: repeats, sweeps, and the demonstrations of PAC learning."""
