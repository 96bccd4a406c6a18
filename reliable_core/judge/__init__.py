"""True rates, optima and the verdict. The judge sees f, and never helps a learner."""
