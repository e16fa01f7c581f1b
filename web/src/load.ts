// Fetches and compiles the module, once for all the workers.

export async function loadModule(progress: (bytes: number) => void): Promise<WebAssembly.Module> {
  if (typeof WebAssembly === "undefined" || typeof Worker === "undefined") {
    throw new Error("it needs WebAssembly and workers, which this browser lacks or has turned off");
  }
  const response = await fetch(new URL("cellmate.wasm", import.meta.url));
  if (!response.ok || !response.body) {
    throw new Error(`the server answered ${response.status} for cellmate.wasm`);
  }
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      bytes += chunk.length;
      progress(bytes);
      onward.enqueue(chunk);
    },
  });
  // Compiling while it streams would need the server to know the file's type.
  return WebAssembly.compile(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}
