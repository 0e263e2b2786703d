// The bank: the same SQLite file as on disk, kept whole in IndexedDB. docs/site.md has the format.
//
// A call works on a copy, which takes the stored file's place in one transaction, unless another
// tab or worker was first. So a worker that is ended midway has changed nothing.

import { SITE_SUFFIX } from "./storage.js";

const KEY = `bank${SITE_SUFFIX}`;
const INHERITED = "bank inherited"; // what an older release stored for every site of the origin
const NONE = { file: null, revision: 0, edits: 0 };

let inMemory = null; // the bank, once the browser has refused to store it

async function transact(mode, work) {
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open("matchwork", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  try {
    return await new Promise((resolve, reject) => {
      const transaction = database.transaction("files", mode, { durability: "strict" });
      const store = transaction.objectStore("files");
      const [inherited, own] = [store.get(INHERITED), store.get(KEY)];
      // Until some site has changed its bank, the inherited one still lies under the plain key.
      store.get("bank").onsuccess = ({ target }) => {
        const original = inherited.result ?? target.result ?? NONE;
        const put = (bank) => {
          if (!inherited.result) store.put(original, INHERITED);
          store.put(bank, KEY);
        };
        try {
          const result = work(own.result ?? original, put);
          transaction.oncomplete = () => resolve(result);
        } catch (error) {
          reject(error);
        }
      };
      transaction.onabort = () => reject(transaction.error);
    });
  } finally {
    database.close();
  }
}

/** `work` gets the bank and a function that replaces it. `latest` is the bank as last seen. */
async function access(mode, work, latest = NONE) {
  if (!inMemory) {
    try {
      return await transact(mode, work);
    } catch {
      dispatchEvent(new Event("storagerefused"));
      inMemory ??= latest;
    }
  }
  return work(inMemory, (bank) => (inMemory = bank));
}

/**
 * The reply of `run(file)`, which resolves to `{reply, file}`.
 *
 * A call that `edits` is the player's doing: if another edit came between, it is run again. Other
 * calls save only what can be worked out anew, such as grades, so they give way to anything.
 */
export async function withBank(run, edits) {
  for (;;) {
    const before = await access("readonly", (bank) => bank);
    const { reply, file } = await run(before.file);
    if (!file) return reply;
    const replace = (now, put) => {
      if (edits ? now.edits !== before.edits : now.revision !== before.revision) return false;
      put({ file, revision: now.revision + 1, edits: now.edits + Number(edits) });
      return true;
    };
    if (edits) navigator.storage?.persist?.().catch(() => {});
    if ((await access("readwrite", replace, before)) || !edits) return reply;
  }
}
