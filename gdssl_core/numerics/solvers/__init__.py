"""Solvers for the sparse linear systems that spreading labels over a graph leads to."""
