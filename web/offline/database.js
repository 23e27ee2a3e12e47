// IndexedDB. Each row bears the stamp of the transaction that wrote it, and a deleted record leaves its row behind
// empty, so a tab learns what the others did by asking only for the stamps after its own.

/** @typedef {Write & { stamp: number }} Row */

/**
 * The database's version is the records' format, so the browser itself refuses us one that is newer.
 * @param {number} format
 * @returns {Promise<IDBDatabase>}
 */
function openDatabase(format) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("overboard", format);
    opening.onupgradeneeded = ({ oldVersion }) => {
      if (oldVersion === 0) opening.result.createObjectStore("records", { keyPath: "key" }).createIndex("stamp", "stamp");
    };
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

/**
 * Reads the rows written after `stamp` and stores the rows that `reply` gives for them. It is one transaction, so no
 * other tab can come between, and it resolves once they are on disk.
 * @param {IDBDatabase} database
 * @param {boolean} writing
 * @param {number} stamp
 * @param {(news: Row[]) => Row[]} reply
 * @returns {Promise<void>}
 */
function exchange(database, writing, stamp, reply) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction("records", writing ? "readwrite" : "readonly", { durability: "strict" });
    const rows = transaction.objectStore("records");
    const news = stamp === 0 ? rows.getAll() : rows.index("stamp").getAll(IDBKeyRange.lowerBound(stamp, true));
    news.onsuccess = () => {
      try {
        for (const row of reply(news.result)) rows.put(row);
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    };
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
  });
}
