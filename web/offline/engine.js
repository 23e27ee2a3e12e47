// The Rust program, which the page carries as WebAssembly, gzipped and in base64.

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;
/** @type {Promise<Engine> | undefined} */
let instance;

async function compile() {
  const letters = atob(document.getElementById("wasm")?.textContent ?? "");
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
  const unzipped = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unzipped).arrayBuffer());
}

const compiled = () => (compiling ??= compile());

const engine = () => (instance ??= compiled().then((module) => bind(module, memory, () => {})));

/** A panic leaves an instance in pieces. The records are outside it, so the next one carries on. */
function discardEngine() {
  instance = undefined;
}
