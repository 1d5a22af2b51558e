// The part of the address after the #, which a browser never sends to the server.

// Rewriting an address takes as long as a frame, and browsers refuse to do it more than about ten
// times a second. So a run of edits is written when it pauses.
const PAUSE_MS = 200;
const STORAGE_KEY = `seq2seq-lens.left:${location.pathname}`;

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
  history[method](null, "", new URL(hash, location.href));
}

/** @param {string} hash */
export function pushAddress(hash) {
  if (unwritten) write("replaceState", unwritten);
  write("pushState", hash);
}

/** @param {string} hash */
export function replaceAddress(hash) {
  unwritten = hash;
  clearTimeout(timer);
  timer = setTimeout(write, PAUSE_MS, "replaceState", hash);
}

/** Reads the address that the visitor has just arrived at. */
export function arrive() {
  clearTimeout(timer);
  unwritten = null;
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * A reload may ask for an address from before the last edits, and reloading a Space gives its frame
 * no # at all. So the page hands its last address on, through the tab's storage.
 */
function surviveReloads() {
  const left = withStorage((storage) => storage.getItem(STORAGE_KEY));
  withStorage((storage) => storage.removeItem(STORAGE_KEY));
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const isReload = parent === window ? visit?.type === "reload" : !location.hash;
  if (left && isReload) write("replaceState", left);
  addEventListener("pagehide", () =>
    withStorage((storage) => storage.setItem(STORAGE_KEY, unwritten ?? location.hash)),
  );
}

if (location.protocol !== "about:") surviveReloads(); // a notebook's frames share one address
