"""For Jupyter: `explore`, the scene as a notebook, and the student lab."""
