// Starts workers and asks them questions. The page and locality.js both go through here.

/**
 * @typedef {{module: WebAssembly.Module, script: string}} Program  The compiled core, and the address of worker.js.
 * @typedef {{stage: string, done: number, total: number}} Step
 * @typedef {{json: Uint8Array, parts: Part[]}} Message
 * @typedef {{signal?: AbortSignal, onProgress?: (step: Step) => void}} Watch
 * @typedef {object} Pending
 * @property {Message & {id: number, op: string}} question
 * @property {(answer: Message) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {Watch} watch
 * @property {number} [deadline]  The timer that replaces the worker if it does not heed a cancellation.
 */

/** Milliseconds for cancelled work to stop by itself, which keeps the worker's caches. */
const GRACE = 1000;

/**
 * Fetches the core once for any number of workers. They start from a Blob, as a sandboxed frame, a page
 * on a disk and a page on another origin all require.
 * @param {string} name
 * @param {(name: string, cache?: RequestCache) => Promise<Response>} fetchFile
 * @returns {Promise<Program>}
 */
export async function loadProgram(name, fetchFile) {
  /** @param {RequestCache} [cache] */
  const compile = (cache) => WebAssembly.compileStreaming(fetchFile(name, cache));
  const [module, source] = await Promise.all([
    // In a private window, Chromium fails one of two frames that load a file too large for its cache.
    compile().catch(() => compile("no-store")),
    fetchFile("worker.js").then((response) => response.text()),
  ]);
  return { module, script: URL.createObjectURL(new Blob([source], { type: "text/javascript" })) };
}

/** One worker, started on first use and replaced whenever it dies. */
export class Core {
  #program;
  /** @type {Promise<Worker> | undefined} */
  #worker;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  #lastId = 0;

  /** @param {() => Promise<Program>} program */
  constructor(program) {
    this.#program = program;
  }

  /**
   * @param {string} op
   * @param {Message} request
   * @param {Watch} watch
   * @returns {Promise<Message>}
   */
  ask(op, request, watch) {
    const id = ++this.#lastId;
    const cancel = () => this.#cancel(id);
    /** @type {Promise<Message>} */
    const answer = new Promise((resolve, reject) => {
      watch.signal?.throwIfAborted();
      watch.signal?.addEventListener("abort", cancel);
      const question = { id, op, ...request };
      this.#pending.set(id, { question, resolve, reject, watch });
      this.#post(question);
    });
    return answer.finally(() => watch.signal?.removeEventListener("abort", cancel));
  }

  /** Starts the worker ahead of the first question. */
  start() {
    this.#worker ??= this.#program().then(({ module, script }) => {
      const worker = new Worker(script);
      worker.onmessage = ({ data }) => this.#receive(data);
      worker.onerror = (event) => {
        event.preventDefault();
        this.close(new Error("the browser could not run a worker"));
      };
      worker.postMessage({ module });
      return worker;
    });
    return this.#worker;
  }

  /** Ends the worker and fails what it was asked. @param {unknown} [error] */
  close(error = new Error("the worker was closed")) {
    for (const id of this.#pending.keys()) this.#take(id)?.reject(error);
    this.#terminate();
  }

  /** @param {object} message */
  #post(message) {
    this.start()
      .then((worker) => worker.postMessage(message))
      .catch((error) => this.close(error));
  }

  /** @param {Message & {id: number, ok?: boolean, step?: Step, died?: boolean}} data */
  #receive({ id, ok, step, died, json, parts }) {
    if (step) {
      const watch = this.#pending.get(id)?.watch;
      if (!watch?.signal?.aborted) watch?.onProgress?.(step);
    } else if (died) {
      this.#replace(id);
    } else if (ok) {
      this.#take(id)?.resolve({ json, parts });
    } else {
      const { message, fault } = JSON.parse(new TextDecoder().decode(json));
      this.#take(id)?.reject(Object.assign(new Error(message), { fault }));
    }
  }

  /** @param {number} id */
  #cancel(id) {
    const pending = this.#pending.get(id);
    if (!pending) return;
    pending.reject(pending.watch.signal?.reason);
    pending.deadline = setTimeout(() => this.#replace(id), GRACE);
    this.#post({ cancel: id });
  }

  /** Fails the question that ended the worker, and asks the others again of a new one. @param {number} id */
  #replace(id) {
    const error = new Error("the work ran out of memory, or otherwise ended its worker; nothing was lost");
    const culprit = this.#take(id);
    if (!culprit) return this.close(error);
    culprit.reject(error);
    this.#terminate();
    for (const { question, watch } of this.#pending.values()) {
      if (watch.signal?.aborted) this.#take(question.id);
      else this.#post(question);
    }
  }

  /** @param {number} id */
  #take(id) {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    clearTimeout(pending?.deadline);
    return pending;
  }

  #terminate() {
    this.#worker?.then(
      (worker) => {
        worker.onmessage = worker.onerror = null;
        worker.terminate();
      },
      () => {},
    );
    this.#worker = undefined;
  }
}
