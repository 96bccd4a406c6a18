"""The paper's learner beside constrained ERM and the plug-in rule."""
