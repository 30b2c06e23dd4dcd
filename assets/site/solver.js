// A site's two workers.

import { load, site } from "./files.js";
import { Lane } from "./lane.js";

const files = { load, solver: async () => ({ code: await load(site.solver), catalogue: site }) };

// What follows a drag or a click goes in the quick lane, and so never waits behind what takes a second.
// The slow lane takes one request at a time, so that a new change drops all the others.
export const [quick, slow] = [new Lane(files, Infinity), new Lane(files, 1)];
