"""Splits, sweeps and scoring: everything that needs the hidden labels."""
