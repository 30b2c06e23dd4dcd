"""Keeps each point's nearest candidates while tiles of inner products go by."""

from gdssl_core.common.arrays import Indices, Matrix
from gdssl_core.numerics.compiled.healing_cache import kernel
from gdssl_core.numerics.compiled.lanes import LANES, any_less, load, repeat


@kernel
def scan_tile(
    products: Matrix,
    top: int,
    left: int,
    halves: Matrix,
    candidates: Indices,
    distances: Matrix,
    limits: Matrix,
) -> None:
    """Each pair above the diagonal is offered to both of its points.

    `halves` holds half of each squared norm. `distances` (n, count) holds the candidates' half
    squared distances in rising order, and `limits` the last of those. `left` and the tile's
    width are multiples of LANES.
    """
    groups, last = products.shape[1] // LANES, candidates.shape[1] - 1

    def insert(point: int, other: int, distance: float) -> None:
        place = last
        while place > 0 and distances[point, place - 1] > distance:
            distances[point, place] = distances[point, place - 1]
            candidates[point, place] = candidates[point, place - 1]
            place -= 1
        distances[point, place] = distance
        candidates[point, place] = other
        limits[point] = distances[point, last]

    for row in range(len(products)):
        point = top + row
        half = repeat(halves[point])
        for group in range(max(0, point - left) // LANES, groups):
            among_all = left // LANES + group
            lengths = half + load(halves, among_all) - load(products, row * groups + group)
            for_this = any_less(lengths, repeat(limits[point]))
            if not (for_this | any_less(lengths, load(limits, among_all))):
                continue
            for other in range(max(among_all * LANES, point + 1), (among_all + 1) * LANES):
                distance = halves[point] + halves[other] - products[row, other - left]
                if distance < limits[point]:
                    insert(point, other, distance)
                if distance < limits[other]:
                    insert(other, point, distance)
