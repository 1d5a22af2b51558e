// The part of the address after the #, which a browser never sends to the server.

// Browsers refuse to rewrite an address more than about ten times a second, so a quick run of
// edits is written late. Until then it waits in the tab's storage, where a reload finds it.
const WRITE_GAP_MS = 200;
const STORAGE_KEY = "seq2seq-lens.unwritten";

let writtenAt = -Infinity;
let timer = 0;
/** @type {string | null} */
let unwritten = null;

/** @type {<T>(use: (storage: Storage) => T) => T | undefined} */
export function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined; // a framed page may be denied storage
  }
}

/** @type {(method: "pushState" | "replaceState", hash: string) => void} */
function write(method, hash) {
  clearTimeout(timer);
  unwritten = null;
  writtenAt = performance.now();
  withStorage((storage) => storage.removeItem(STORAGE_KEY));
  history[method](null, "", new URL(hash, location.href));
}

/** @param {string} hash */
export function pushAddress(hash) {
  if (unwritten) write("replaceState", unwritten);
  write("pushState", hash);
}

/** @param {string} hash */
export function replaceAddress(hash) {
  const wait = writtenAt + WRITE_GAP_MS - performance.now();
  if (wait <= 0) return write("replaceState", hash);
  unwritten = hash;
  withStorage((storage) => storage.setItem(STORAGE_KEY, JSON.stringify([location.hash, hash])));
  clearTimeout(timer);
  timer = setTimeout(write, wait, "replaceState", hash);
}

/** Reads the address that the visitor has just arrived at. */
export function arrive() {
  clearTimeout(timer);
  unwritten = null;
  const [old, edited] =
    withStorage((storage) => JSON.parse(storage.getItem(STORAGE_KEY) ?? "")) ?? [];
  if (old === location.hash) write("replaceState", edited);
  return new URLSearchParams(location.hash.slice(1));
}
