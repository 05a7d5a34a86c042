// The web worker behind the package's `pyodideHints`. It runs the Python engine, unchanged, from the site's own files.

/** @typedef {Record<string, {path: string, size: number}>} Files */

const PROGRAM = `
import json, sys
sys.path.insert(0, "/engine.zip")
from chartkit.games import chart_from_code, kit_of

def hint(attempt):
    asked = json.loads(attempt)
    try:
        chart = chart_from_code(str(asked.get("code")))
        game = kit_of(chart).game.replay(chart, asked.get("log")).game
    except ValueError as error:
        return json.dumps({"refused": str(error)})
    return json.dumps({"hint": game.next_step().to_dict()})

hint
`;
const DOWNLOADS = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json", "engine.zip"];
/** Of the progress that is shown. The rest is for starting Python. */
const DOWNLOADS_SHARE = 0.8;

/** @type {Promise<(attempt: string) => string>} */
let engine;

addEventListener("message", async ({ data }) => {
  try {
    if (data.files) engine = start(data.files);
    const hint = await engine;
    postMessage(data.files ? { share: 1 } : { id: data.id, ...JSON.parse(hint(data.attempt)) });
  } catch (error) {
    // Python's message is a traceback, which ends with the cause.
    const text = error instanceof Error ? error.message : String(error);
    postMessage({ error: text.trim().split("\n").at(-1) });
  }
});

/** @param {Files} files */
async function start(files) {
  /** @param {string} name */
  const load = (name) => import(new URL(files[name].path, import.meta.url).href);
  const [blobs, { loadPyodide }, wasmLoader] = await Promise.all([
    downloadAll(files),
    load("pyodide.js"),
    load("pyodide.asm.js"),
  ]);
  // Pyodide fetches its parts by name. It reports no progress, and needs the host to know WebAssembly's media type.
  globalThis.fetch = async (address) => {
    const name = String(address).split("/").at(-1) ?? "";
    return new Response(blobs[name], { headers: { "Content-Type": "application/wasm" } });
  };
  const indexURL = new URL(".", import.meta.url).href;
  const pyodide = await Promise.race([
    loadPyodide({ indexURL, createPyodideModule: wasmLoader.default }),
    wasmFailure(),
  ]);
  postMessage({ share: (1 + DOWNLOADS_SHARE) / 2 });
  pyodide.FS.writeFile("/engine.zip", new Uint8Array(await blobs["engine.zip"].arrayBuffer()));
  return pyodide.runPython(PROGRAM);
}

/** If its WebAssembly does not start, Pyodide only warns, and then waits for ever. @returns {Promise<never>} */
const wasmFailure = () =>
  new Promise((_, reject) => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...given) => {
      const started = instantiate(...given);
      started.catch(reject);
      return started;
    };
  });

/** @type {(files: Files) => Promise<Record<string, Blob>>} */
async function downloadAll(files) {
  const total = DOWNLOADS.reduce((sum, name) => sum + files[name].size, 0);
  let loaded = 0;
  /** @param {string} name */
  const download = async (name) => {
    const reply = await fetch(new URL(files[name].path, import.meta.url));
    if (!reply.ok || !reply.body) throw new Error(`${name} gave status ${reply.status}`);
    const counter = new TransformStream({
      transform(chunk, output) {
        loaded += chunk.length;
        postMessage({ share: DOWNLOADS_SHARE * Math.min(1, loaded / total) });
        output.enqueue(chunk);
      },
    });
    const blob = await new Response(reply.body.pipeThrough(counter)).blob();
    if (blob.size !== files[name].size) throw new Error(`${name} is damaged`);
    return [name, blob];
  };
  return Object.fromEntries(await Promise.all(DOWNLOADS.map(download)));
}
