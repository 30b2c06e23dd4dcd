"""What every other package needs: array types, errors, input checks, the cache and paths."""
