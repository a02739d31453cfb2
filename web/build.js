// Bundles the replay into the Python package. With --check, fails if the committed bundle is out of date.
import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const target = "../src/egressa/viewer/replay.js";
const licence = readFileSync("node_modules/three/LICENSE", "utf8").trim();
const { outputFiles } = buildSync({
  entryPoints: ["src/main.ts"],
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  legalComments: "none",
  banner: { js: `/* Built from web/src by \`npm run build\`. It contains three.js:\n\n${licence}\n*/` },
  write: false,
});
if (!process.argv.includes("--check")) {
  writeFileSync(target, outputFiles[0].text);
} else if (readFileSync(target, "utf8") !== outputFiles[0].text) {
  console.error(`${target} is out of date. Run \`npm run build\` in web/.`);
  process.exit(1);
}
