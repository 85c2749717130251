// Runs a Rust test binary built for wasm32-unknown-unknown. It has no output: a failed test traps.
import { readFile } from "node:fs/promises";

const file = process.argv[2];
const module = await WebAssembly.compile(await readFile(file));

// A dependency of the parser links wasm-bindgen, which the tests never call.
const imports = {};
for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = () => {
        throw new Error(`unexpected call of ${name}`);
    };
}

const instance = await WebAssembly.instantiate(module, imports);
process.exitCode = instance.exports.main(0, 0);
console.log(`${file}: ${process.exitCode === 0 ? "ok" : "FAILED"}`);
