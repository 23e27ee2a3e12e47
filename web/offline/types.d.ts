/** The exports of `src/offline`, whose arguments are on the stack. */
type Program = { memory: WebAssembly.Memory } & Record<
  "hook_panics" | "record_format" | "body_limit" | "is_for_players" | "handle_request" | "run_job" | "conclude_job",
  () => number
>;

interface Engine {
  /** The version of the records. */
  format: number;
  bytesHeld(): number;
  bodyLimit(path: string): number;
  isForPlayers(path: string): boolean;
  handle(method: string, target: string, body: Uint8Array): Answer | Work;
  run(job: string): Answer;
  conclude(job: string, answer: Answer): Answer;
}

interface Records {
  get(key: string): string | undefined;
  /** Those that start so, in order. */
  keys(prefix: string): string[];
}

interface Write {
  key: string;
  /** Null deletes the record. */
  record: string | null;
}

interface Answer {
  response: { status: number; body: string };
  writes: Write[];
}

interface Work {
  job: string;
  command: boolean;
}

/** What a worker posts. */
type WorkerNews = { share: number } | { answer: Answer; bytesHeld: number } | { error: string };
