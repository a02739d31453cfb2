// Prints the Khronos validator's findings on a glTF file, as JSON.
import { readFileSync } from "node:fs";
import { validateBytes } from "gltf-validator";

console.log(JSON.stringify(await validateBytes(new Uint8Array(readFileSync(process.argv[2])))));
