// An instance of the WebAssembly module, and the little of a system that its C library needs.

import { type Arguments, type CallName, HEIGHT, Refusal, type Reply, WIDTH } from "../calls.js";

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  cellmate_message(length: number): number;
  cellmate_call(): number;
  cellmate_picture(): number;
}

type SystemCall = (...given: number[]) => number;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Instance {
  readonly #exports: Exports;
  /** What the module has printed, which it does only as it fails. */
  #lastWords = "";

  constructor(module: WebAssembly.Module) {
    const known = this.#systemCalls();
    const imports: Record<string, Record<string, SystemCall>> = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      const unknown = (): never => {
        throw new Error(`the simulation called ${name}`);
      };
      imports[from] = { ...imports[from], [name]: known[name] ?? unknown };
    }
    this.#exports = new WebAssembly.Instance(module, imports).exports as unknown as Exports;
    this.#exports._initialize();
  }

  call<Name extends CallName>(name: Name, given: Arguments<Name>): Reply<Name> {
    const call = encoder.encode(JSON.stringify({ call: name, ...given }));
    this.#message(call.length).set(call);
    let length: number;
    try {
      length = this.#exports.cellmate_call();
    } catch (trap) {
      throw new Error(this.#lastWords || String(trap));
    }
    const reply = JSON.parse(decoder.decode(this.#message(length)));
    if ("error" in reply) throw new Refusal(reply.error);
    return reply.value;
  }

  /** The console's last frame. It holds until the next call. */
  picture(): Uint8Array {
    return this.#bytes(this.#exports.cellmate_picture(), 4 * WIDTH * HEIGHT);
  }

  #message(length: number): Uint8Array {
    return this.#bytes(this.#exports.cellmate_message(length), length);
  }

  /** Any call may grow the memory, which ends every view of it. */
  #bytes(address: number, length: number): Uint8Array {
    return new Uint8Array(this.#exports.memory.buffer, address, length);
  }

  #systemCalls(): Record<string, SystemCall> {
    const memory = (): DataView => new DataView(this.#exports.memory.buffer);
    return {
      emscripten_notify_memory_growth: () => 0,
      environ_get: () => 0,
      environ_sizes_get: (count, size) => {
        for (const address of [count, size]) memory().setUint32(address, 0, true);
        return 0;
      },
      fd_write: (_file, parts, count, written) => {
        let total = 0;
        for (let part = parts; part < parts + 8 * count; part += 8) {
          const length = memory().getUint32(part + 4, true);
          this.#lastWords += decoder.decode(this.#bytes(memory().getUint32(part, true), length));
          total += length;
        }
        memory().setUint32(written, total, true);
        return 0;
      },
    };
  }
}
