// Runs a Rust test binary built for wasm32-unknown-unknown. It has no output: a failed test traps.
import { readFile } from "node:fs/promises";

const file = process.argv[2];
const { instance } = await WebAssembly.instantiate(await readFile(file));
process.exitCode = instance.exports.main(0, 0);
console.log(`${file}: ${process.exitCode === 0 ? "ok" : "FAILED"}`);
