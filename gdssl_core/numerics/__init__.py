"""Fast and exact arithmetic behind the equations: neighbour search and linear solvers."""
