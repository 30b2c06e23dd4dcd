"""Guided lessons: text files whose numbers come from the solver."""
