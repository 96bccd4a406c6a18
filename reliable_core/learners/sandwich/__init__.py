"""The sandwich learner (Figure 3), its linear program and its solvers."""
