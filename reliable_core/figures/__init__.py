"""From a scenario to a scene, and from a scene to the screen (Plotly) or to print (Matplotlib)."""
