"""Plotly charts, one module for each subject."""
