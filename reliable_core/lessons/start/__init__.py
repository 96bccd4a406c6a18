"""The paper's Figure 1, alive."""
