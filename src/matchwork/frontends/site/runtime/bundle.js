// Joins the modules in the folder `scripts`, as each file would cost a first visit a round trip.

import { argv } from "node:process";
import { build } from "esbuild";

await build({
  entryPoints: ["scripts/site.js", "scripts/worker.js"],
  outdir: "bundled",
  target: argv.slice(2),
  bundle: true,
  format: "esm",
  minify: true,
  logLevel: "error",
});
