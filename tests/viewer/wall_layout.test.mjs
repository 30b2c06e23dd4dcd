import assert from "node:assert/strict";
import { test } from "node:test";
import { range, sum } from "../../assets/js/solver/arrays.js";
import { hasRoomForCaptions, inLines, shareLines, tileSize } from "../../assets/js/viewer/diagram/wall_layout.js";
import { seeded } from "./support.mjs";

const groupsOf = (counts) => counts.map((count, group) => ({ count, rows: range(Math.min(count, 240)).map((at) => 1000 * group + at) }));

test("tiles are large enough, stay in the wall and in their groups, and never overlap", () => {
  const draw = seeded(1);
  for (const round of range(200)) {
    const groups = groupsOf(range(4).map(() => Math.floor(draw(0, 3) ** 6)));
    const room = { width: draw(280, 900), height: draw(280, 600), heading: 24 };
    const { boxes, places, size } = inLines(groups, room, tileSize(groups, room, round % 2 ? 1 : 2.4, round % 4 === 1 && hasRoomForCaptions(groups, room, 14) ? 14 : 0));
    assert.ok(Math.min(...size) >= 28);
    assert.equal(new Set([...places.values()].map(String)).size, places.size);
    groups.forEach(({ rows }, group) => assert.equal(places.has(rows[0]), rows.length > 0, `group ${group}`));
    for (const [row, [x, y]] of places) {
      const [, top, , height] = boxes[Math.floor(row / 1000)];
      assert.ok(x + size[0] <= room.width + 1e-6 && y + size[1] <= room.height + 1e-6);
      assert.ok(y >= top + room.heading && y + size[1] <= top + height);
    }
  }
});

test("a larger group gets no fewer lines, so the wall's areas tell the truth", () => {
  const draw = seeded(2);
  for (const lines of range(30)) {
    const counts = range(4).map(() => Math.floor(draw(1, 240)));
    const given = shareLines(groupsOf(counts), 10, lines + 4);
    assert.ok(sum(given) <= lines + 4);
    for (const [one, other] of range(16).map((pair) => [pair >> 2, pair % 4])) assert.ok(counts[one] <= counts[other] || given[one] >= given[other]);
  }
});
