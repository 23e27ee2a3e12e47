// Keeps the memory in step with the database, for as long as the browser allows.

/** @type {IDBDatabase | undefined} */
let database;
/** The latest stamp that the memory has taken in. */
let stamp = 0;
/** Whether the memory lacks rows from before that stamp. */
let incomplete = true;
/** @type {Promise<unknown>} */
let turn = Promise.resolve();

/**
 * @template T
 * @param {() => Promise<T>} step
 */
function inTurn(step) {
  const done = turn.then(step);
  turn = done.catch(() => {});
  return done;
}

/** @param {unknown} error */
const nameOf = (error) => (error instanceof Error ? error.name : "");

/** @param {Trouble} why */
function disconnect(why) {
  database?.close();
  database = undefined;
  incomplete = true;
  markAllUnsaved(stamp);
  warn(why);
}

/** @param {unknown} error */
const failed = (error) => (nameOf(error) === "QuotaExceededError" ? warn(FULL) : disconnect(LOST));

/** It is to be called `inTurn`. */
async function connect() {
  const { format } = await engine();
  try {
    const opened = (database = await openDatabase(format));
    /** @param {Trouble} why */
    const closed = (why) => void inTurn(async () => database === opened && disconnect(why));
    opened.onversionchange = ({ newVersion }) => {
      opened.close();
      closed(newVersion ? NEWER : LOST);
    };
    opened.onclose = () => closed(LOST);
  } catch (error) {
    warn({ VersionError: NEWER, QuotaExceededError: FULL }[nameOf(error)] ?? FORBIDDEN);
  }
}

function openStorage() {
  addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
  return inTurn(connect);
}

/**
 * Takes in what other tabs have written and deleted, except where this one has something unsaved.
 * @param {IDBObjectStore} rows
 */
async function catchUp(rows) {
  const { news, keys, latest } = await readNews(rows, incomplete ? undefined : stamp);
  if (incomplete) unload([]);
  for (const row of news) {
    const ours = unsaved.get(itemOf(row.key));
    if (ours) ours.contested ||= row.stamp > stamp && row.record !== records.get(row.key);
    else if (!isMove(row.key) || loaded.has(itemOf(row.key))) remember([row]);
  }
  for (const key of records.keys()) {
    if (isMove(key) || keys.has(key)) continue;
    const ours = unsaved.get(key);
    if (!ours) records.delete(key);
    // Another tab has deleted a scene that was played on here, so its earlier moves have to be written again too.
    else if (sceneId(key) && !ours.keys.has(`move/${sceneId(key)}/00000000`)) markUnsaved(recordsOf(key), ours.changed);
  }
  unload([...loaded].filter((scene) => records.has(scene)));
  stamp = Math.max(stamp, latest);
  incomplete = false;
}

/**
 * Says whether any of them had to be read.
 * @param {IDBObjectStore} rows
 * @param {Set<string>} scenes
 */
async function loadMoves(rows, scenes) {
  const missing = [...scenes].filter((scene) => !loaded.has(scene));
  for (const scene of missing) {
    remember(await answered(rows.getAll(movesRange(sceneId(scene) ?? ""))));
    loaded.add(scene);
  }
  return missing.length > 0;
}

/** @param {Answer | Work} decided */
const writesOf = (decided) => ("writes" in decided ? decided.writes : []);

/**
 * Catches up with the other tabs, has `decide` answer from the memory, and stores its writes before it resolves.
 * If they cannot be stored, the user has been told by then, and play goes on in memory. It is to be called `inTurn`.
 * @template {Answer | Work} T
 * @param {boolean} writing
 * @param {() => T} decide It must not throw. The program cannot wait, so it is asked again if it lacked some moves.
 * @returns {Promise<T>}
 */
async function transact(writing, decide) {
  /** @type {T | undefined} */
  let decided;
  /** @type {number | undefined} */
  let written;
  /** @param {IDBObjectStore} rows */
  const work = async (rows) => {
    await catchUp(rows);
    let attempt = decide();
    while (await loadMoves(rows, asked)) attempt = decide();
    const writes = writesOf(attempt);
    await loadMoves(rows, scenesOf(writes));
    decided = attempt;
    const builtOnUnsaved = writes.some(({ key }) => unsaved.has(itemOf(key))) && !onlyDeletes(writes);
    if (writes.length > 0 && !builtOnUnsaved) written = store(rows, writes, stamp);
  };
  asked.clear();
  try {
    if (database) await inTransaction(database, writing, work);
  } catch (error) {
    written = undefined;
    failed(error);
  }
  const writes = writesOf((decided ??= decide()));
  remember(writes);
  if (written === undefined) markUnsaved(writes, Date.now());
  else for (const { key } of writes) unsaved.delete(key);
  stamp = written ?? stamp;
  keepRecent(new Set([...asked, ...scenesOf(writes)]));
  return decided;
}

/** Stores what is unsaved and that no other tab has changed, and says whether it could. It is to be called `inTurn`. */
async function storeUnsaved() {
  if (!database) await connect();
  if (!database) return false;
  const uncontested = () => [...unsaved].filter(([, { contested }]) => !contested);
  let written = stamp;
  try {
    await inTransaction(database, true, async (rows) => {
      await catchUp(rows);
      const keys = uncontested().flatMap(([, item]) => [...item.keys]);
      written = store(rows, keys.map((key) => ({ key, record: records.get(key) ?? null })), stamp);
    });
  } catch (error) {
    failed(error);
    return false;
  }
  stamp = written;
  for (const [item] of uncontested()) unsaved.delete(item);
  return true;
}
