// The other side of `src/offline`. Workers are made from this function's text, so it names nothing outside itself.

/**
 * Starts an instance of the program.
 * @param {WebAssembly.Module} module
 * @param {Records} records
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Engine>}
 */
async function bind(module, records, onProgress) {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  /** @type {Uint8Array[]} */
  const stack = [];
  /** @param {string | Uint8Array} value */
  const push = (value) => stack.push(typeof value === "string" ? encoder.encode(value) : value);
  const pop = () => decoder.decode(stack.pop());
  /** Addresses past 2 GB arrive negative. @type {(start: number, length: number) => Uint8Array} */
  const span = (start, length) => new Uint8Array(program.memory.buffer, start >>> 0, length);

  const instance = await WebAssembly.instantiate(module, {
    stack: {
      top_length: () => stack.at(-1)?.length,
      /** @param {number} start */
      pop_into(start) {
        const bytes = stack.pop() ?? [];
        span(start, bytes.length).set(bytes);
      },
      /** @type {(start: number, length: number) => void} */
      push_from: (start, length) => push(span(start, length).slice()),
    },
    page: {
      find_record() {
        const record = records.get(pop());
        if (record !== undefined) push(record);
        return record !== undefined;
      },
      list_keys: () => push(JSON.stringify(records.keys(pop()))),
      report_progress: onProgress,
      report_panic: () => console.error(pop()),
    },
  });
  const program = /** @type {Program} */ (instance.exports);
  program.hook_panics();

  /** @type {(entry: () => number, ...values: (string | Uint8Array)[]) => number} */
  const call = (entry, ...values) => {
    values.reverse().forEach(push);
    return entry();
  };
  /** @type {(...what: Parameters<typeof call>) => any} */
  const callForJson = (...what) => {
    call(...what);
    return JSON.parse(pop());
  };
  return {
    format: program.record_format(),
    bytesHeld: () => program.memory.buffer.byteLength,
    bodyLimit: (path) => call(program.body_limit, path),
    isForPlayers: (path) => call(program.is_for_players, path) === 1,
    handle(method, target, body) {
      const [now, entropy] = [Math.floor(Date.now() / 1000), [...crypto.getRandomValues(new Uint8Array(32))]];
      return callForJson(program.handle_request, JSON.stringify([method, target, now, entropy]), body);
    },
    run: (job) => callForJson(program.run_job, job),
    conclude: (job, answer) => callForJson(program.conclude_job, job, JSON.stringify(answer)),
  };
}
