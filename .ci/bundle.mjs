// Joins each entry in assets/viewer/entries, and the modules that it imports, into one script.
// A Streamlit component takes one script, and a page opened from disk cannot import another file.
// The bundles are committed, so that users need no Node. Usage: node .ci/bundle.mjs [FOLDER]

import { fileURLToPath } from "node:url";
import { build } from "esbuild";

await build({
  absWorkingDir: fileURLToPath(new URL("../assets", import.meta.url)),
  entryPoints: ["viewer/entries/*.js"],
  outdir: process.argv[2] ?? "bundles",
  bundle: true,
  format: "esm",
  minify: true,
  // Streamlit would take a script of a single line for a path, so the banner is needed.
  banner: { js: "// Made from assets/viewer by `make bundle`. Edit the modules there, not this file." },
});
