// A pose is what only the browser knows of a viewer, as the text of the setting `pose`: see `Pose` in scene/setting_kinds.py.

const rounded = (number) => Number(Number(number).toFixed(3));

// `parts` has a number or several by name. Those that are undefined are left out.
export function writePose(parts) {
  const given = Object.entries(parts).filter(([, numbers]) => numbers !== undefined);
  return given.map(([name, numbers]) => [name, ...[numbers].flat().map(rounded)].join(":")).join(",");
}

export function readPose(text) {
  const parts = text.split(",").map((part) => part.split(":"));
  return Object.fromEntries(parts.map(([name, ...numbers]) => [name, numbers.length > 1 ? numbers.map(Number) : Number(numbers[0])]));
}
