// From the state to a request, and from its reply to the page. Only the latest request draws.

import { h, put } from "../common/dom.js";
import { fixed } from "../common/format.js";
import { problemView } from "../common/notes.js";
import { t } from "../common/strings.js";
import { ask, patienceMs } from "./server.js";
import { followLast, keepingFocus, refresh } from "./store.js";
import { mustWait, takeTurns } from "./turns.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Delay, Reply, Request } from "./server.js" */

// A timer and not a delayed transition, which would make the browser repaint at every key.
const FADE_AFTER_MS = 300;

/** The server's answer to whatever `makeRequest` gives. No request means "not yet". */
export class Query {
  /** @type {Reply | undefined} The last reply, which may be stale. */
  reply;
  /** @type {Delay | undefined} */
  delay;
  #makeRequest;
  #shortcuts;
  #answered = "";
  /** @type {{ key: string, overdue: boolean } | undefined} */
  #flight;

  /**
   * @param {() => Request | null} makeRequest
   * @param {{ wishes?: () => object, known?: () => unknown }} shortcuts `wishes` go with a request,
   *   but never cause one. `known` gives the result, if another query's reply has brought it.
   */
  constructor(makeRequest, shortcuts = {}) {
    this.#makeRequest = makeRequest;
    this.#shortcuts = shortcuts;
  }

  get #key() {
    return JSON.stringify(this.#makeRequest());
  }

  get isFresh() {
    return this.#answered === this.#key;
  }

  /** The last result, which may be stale. */
  get result() {
    return this.reply && "result" in this.reply ? this.reply.result : undefined;
  }

  /** Asks, unless a request is on its way. That one holds back the next only for a moment. */
  async fetch() {
    const request = this.#makeRequest();
    const key = JSON.stringify(request);
    if (!request || key === this.#answered) return void (this.delay = undefined);
    const result = this.#shortcuts.known?.();
    if (result) return this.#land(key, { result });
    if (this.#flight && (this.#flight.key === key || !this.#flight.overdue)) return;
    const flight = { key, overdue: false };
    this.#flight = flight;
    const timer = setTimeout(
      () => {
        flight.overdue = true;
        refresh();
      },
      patienceMs(request) / 5,
    );
    const reply = await ask(
      { ...request, ...this.#shortcuts.wishes?.() },
      () => this.#flight === flight && this.#key === key,
      (delay) => {
        this.delay = delay;
        refresh();
      },
    );
    clearTimeout(timer);
    if (this.#flight !== flight) return;
    this.#land(key, reply);
    refresh();
  }

  /** @type {(key: string, reply: Reply | undefined) => void} */
  #land(key, reply) {
    this.#flight = undefined;
    if (reply) [this.reply, this.#answered, this.delay] = [reply, key, undefined];
  }
}

/** @param {Delay} delay */
export function delayView(delay) {
  if ("error" in delay) return problemView(delay);
  const { done, total } = delay.loading;
  const sizes = { done: fixed(done / 1e6, 1), total: fixed(total / 1e6, 1) };
  const bar = h("progress", total ? { value: done, max: total } : {});
  return h("p.loading", { role: "status" }, bar, t(total ? "downloading" : "loading", sizes));
}

/**
 * Keeps `query` answered while `node` is in view, and calls `show` with whether it is fresh.
 * A stale node is marked busy, soon fades, and takes no clicks.
 * @param {HTMLElement} node
 * @param {Query} query
 * @param {(isFresh: boolean) => void} show
 * @param {string} locked Selects the part of it that takes no clicks.
 */
export function watch(node, query, show, locked = "*") {
  /** @param {Event} event */
  function block(event) {
    const isCurrent = query.isFresh && query.result && node.ariaBusy !== "true";
    if (!isCurrent && /** @type {Element} */ (event.target).closest(locked))
      event.stopPropagation();
  }
  node.addEventListener("click", block, true);
  node.classList.add("answer");
  takeTurns(node);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let fading;
  return followLast(node, () => {
    const inView = !node.closest("[hidden], details:not([open])");
    if (inView) query.fetch();
    const isStale = inView && (mustWait(node, query.isFresh) || !query.isFresh);
    if (node.ariaBusy !== String(isStale)) {
      node.ariaBusy = String(isStale);
      node.classList.remove("faded");
      clearTimeout(fading);
      if (isStale) fading = setTimeout(() => node.classList.add("faded"), FADE_AFTER_MS);
    }
    if (inView) show(!isStale);
  });
}

/**
 * The view of each new result.
 * @param {Query} query
 * @param {(result: any) => Child} draw
 * @param {() => unknown} alsoOn Whatever else the view is drawn from.
 */
export function resultOf(query, draw, alsoOn = () => null) {
  const node = h("div");
  /** @type {unknown[]} */
  let drawn = [];
  return watch(node, query, (isFresh) => {
    const now = [query.reply, JSON.stringify(alsoOn())];
    if (!isFresh || now.every((part, index) => part === drawn[index])) return;
    drawn = now;
    keepingFocus(node, () => put(node, query.result && draw(query.result)));
  });
}

/**
 * Why there is no result: a delay, or the server's refusal.
 * @param {Query} query
 */
export function troubleOf(query) {
  let drawn = "";
  return followLast(h("div.trouble"), (node) => {
    const trouble = query.delay ?? (query.reply && "error" in query.reply ? query.reply : null);
    if (JSON.stringify(trouble) !== drawn) put(node, trouble && delayView(trouble));
    drawn = JSON.stringify(trouble);
  });
}

/** @type {(makeRequest: () => Request | null, draw: (result: any) => Child) => HTMLElement[]} */
export function feed(makeRequest, draw) {
  const query = new Query(makeRequest);
  const result = resultOf(query, draw);
  return [troubleOf(query), result];
}
