// Every record in memory, kept in step with the database for as long as the browser allows.

const NEWER = "The games saved in this browser are from a newer overboard, and are left untouched. Open them with that one.";
const FORBIDDEN = "This browser does not let the page store anything.";
const FULL = "This browser’s storage is full. Delete old scenes to make room, and try again.";
const LOST = "This browser’s storage has stopped working, or was cleared.";
const OVERTAKEN = "Another tab has saved its own play meanwhile. Import this tab’s export there to keep both.";

/** @type {Map<string, string>} */
const records = new Map();
/** @type {IDBDatabase | undefined} */
let database;
/** The latest stamp that `records` has taken in. */
let stamp = 0;
/** Once saving has failed, the keys written since. @type {Set<string> | undefined} */
let unsaved;
/** @type {Promise<unknown>} */
let turn = Promise.resolve();
/** @type {Promise<boolean> | undefined} */
let persisting;

/**
 * @template T
 * @param {() => Promise<T>} step
 */
function inTurn(step) {
  const done = turn.then(step);
  turn = done.catch(() => {});
  return done;
}

/** @param {Write[]} writes */
function remember(writes) {
  for (const { key, record } of writes) {
    if (record === null) records.delete(key);
    else records.set(key, record);
    unsaved?.add(key);
  }
}

/** @param {Write[]} writes */
const stamped = (writes) => writes.map((write) => ({ ...write, stamp: stamp + 1 }));

/** @param {unknown} error */
const nameOf = (error) => (error instanceof Error ? error.name : "");

/** @param {string} why */
function giveUp(why) {
  database?.close();
  database = undefined;
  unsaved ??= new Set();
  warn(why);
}

/** @param {unknown} error */
function failed(error) {
  unsaved ??= new Set();
  warn(nameOf(error) === "QuotaExceededError" ? FULL : LOST, database && (() => void inTurn(saveAgain)));
}

async function saveAgain() {
  if (!database || !unsaved) return;
  const writes = [...unsaved].map((key) => ({ key, record: records.get(key) ?? null }));
  let overtaken = false;
  try {
    await exchange(database, true, stamp, (news) => {
      overtaken = news.length > 0 && writes.length > 0;
      return overtaken ? [] : stamped(writes);
    });
  } catch (error) {
    return failed(error);
  }
  if (overtaken) return giveUp(OVERTAKEN);
  unsaved = undefined;
  warn("");
}

/** @param {number} format */
function openStorage(format) {
  addEventListener("beforeunload", (event) => unsaved?.size && event.preventDefault());
  return inTurn(async () => {
    try {
      database = await openDatabase(format);
      database.onversionchange = ({ newVersion }) => giveUp(newVersion ? NEWER : LOST);
      database.onclose = () => giveUp(LOST);
    } catch (error) {
      giveUp({ VersionError: NEWER, QuotaExceededError: FULL }[nameOf(error)] ?? FORBIDDEN);
    }
  });
}

/**
 * Catches up with the other tabs, has `decide` answer from `records`, and stores its writes before it resolves.
 * If they cannot be stored, the user has been told by then, and play goes on in memory. It is to be called `inTurn`.
 * @template {Answer | Work} T
 * @param {boolean} writing
 * @param {() => T} decide It must not throw.
 * @returns {Promise<T>}
 */
async function transact(writing, decide) {
  /** @type {T | undefined} */
  let decided;
  const writes = () => ("writes" in (decided ??= decide()) ? decided.writes : []);
  if (database && !unsaved) {
    try {
      await exchange(database, writing, stamp, (news) => {
        remember(news);
        stamp = news.reduce((latest, row) => Math.max(latest, row.stamp), stamp);
        return stamped(writes());
      });
      if (writes().length > 0) {
        stamp++;
        // Otherwise a browser that is short of disk may drop the games unasked.
        persisting ??= navigator.storage?.persist().catch(() => false);
      }
    } catch (error) {
      failed(error);
    }
  }
  remember(writes());
  return /** @type {T} */ (decided);
}
