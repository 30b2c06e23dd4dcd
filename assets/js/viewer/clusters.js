// Where the points of one answer lie together, with few others among them.

const [LEAST_PURITY, LEAST_SHARE, FEWEST_MEMBERS] = [0.7, 1 / 3, 5];

// `places` run from 0 to 1 on both axes. Gives at most one { code, members } for each class, the largest first.
export function findClusters(places, answers) {
  // On evenly spread points, a cell would hold four.
  const across = Math.ceil(Math.sqrt(places.length) / 2);
  const stride = across + 2;
  const [cells, totals] = [new Map(), new Map()];
  places.forEach(([x, y], point) => {
    const cell = Math.floor(x * across) * stride + Math.floor(y * across);
    if (!cells.has(cell)) cells.set(cell, []);
    cells.get(cell).push(point);
    totals.set(answers[point], (totals.get(answers[point]) ?? 0) + 1);
  });

  const owned = new Map();
  for (const [cell, points] of cells) {
    const code = majority(points.map((point) => answers[point]));
    const members = points.filter((point) => answers[point] === code);
    if (code >= 0 && members.length >= LEAST_PURITY * points.length) owned.set(cell, { code, members });
  }

  const around = [-1, 0, 1].flatMap((column) => [-1, 0, 1].map((row) => column * stride + row));
  const largest = new Map();
  for (const [start, { code }] of owned) {
    const [queue, members] = [[start], []];
    for (const cell of queue) {
      if (owned.get(cell)?.code !== code) continue;
      members.push(...owned.get(cell).members);
      owned.delete(cell);
      queue.push(...around.map((step) => cell + step));
    }
    if (members.length > (largest.get(code)?.members.length ?? 0)) largest.set(code, { code, members });
  }
  return [...largest.values()]
    .filter(({ code, members }) => members.length >= Math.max(FEWEST_MEMBERS, LEAST_SHARE * totals.get(code)))
    .sort((a, b) => b.members.length - a.members.length);
}

// Boyer and Moore's vote: the value that more than half have, if there is one.
function majority(values) {
  let [leader, lead] = [null, 0];
  for (const value of values) {
    if (lead === 0) leader = value;
    lead += value === leader ? 1 : -1;
  }
  return leader;
}
