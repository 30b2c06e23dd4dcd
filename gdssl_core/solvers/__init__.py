"""Linear algebra behind the equations."""
