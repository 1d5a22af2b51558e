// Talking to the server.

const LOADING_POLL_MS = 120;
const RETRY_MS = 1000;
const PASSING_TROUBLE = ["busy", "offline"];

const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

// Gives {result} or {error, kind}, waiting while the model loads.
async function ask(request, onLoading) {
  const limit = LIMITS.MAX_REQUEST_CHARACTERS;
  const texts = [request.text, request.translation, ...(request.pairs?.flat() ?? [])];
  const count = Math.max(...texts.map((text) => [...(text ?? "")].length));
  if (count > limit) {
    return { error: t("too_long", { count: count.toLocaleString(), limit: limit.toLocaleString() }) };
  }
  for (;;) {
    const text = await server.ask(request).catch(() => undefined);
    if (typeof text !== "string") return { error: t("error.offline"), kind: "offline" };
    const reply = JSON.parse(text);
    if (!reply.loading) return reply;
    onLoading(reply.loading);
    await pause(LOADING_POLL_MS);
  }
}

// The server speaks English. Another language says the cause itself, with the details after.
function errorView({ error, kind }) {
  const own = SETUP.locales[language()][`error.${kind}`];
  const details = own && own !== error && h("small", { lang: "en" }, error);
  return h("p.error", { role: "alert" }, own ?? error, details);
}

function loadingView({ done, total }) {
  const text = total ? t("downloading", { done: fixed(done / 1e6, 1), total: fixed(total / 1e6, 1) }) : t("loading");
  return h("p.loading", { role: "status" }, h("progress", total ? { value: done, max: total } : {}), text);
}

// Shows in `node` the answer to whatever `makeRequest` gives, whenever it changes and the node is in
// view. One request is in flight at a time, and the latest always follows. No request means "not yet".
function feed(node, makeRequest, draw, onFailure = () => {}) {
  let shown;
  let waiting = false;
  async function refresh() {
    if (waiting || !node.isConnected || node.closest("[hidden], details:not([open])")) return;
    const request = makeRequest();
    const key = JSON.stringify(request);
    if (!request || key === shown) return;
    waiting = true;
    node.setAttribute("aria-busy", "true");
    const reply = await ask(request, (progress) => put(node, loadingView(progress)));
    const focused = document.activeElement?.dataset.focus;
    if (reply.error) onFailure(request);
    put(node, reply.error ? errorView(reply) : draw(reply.result, request));
    if (focused) root.querySelector(`[data-focus="${focused}"]`)?.focus({ preventScroll: true });
    const passing = PASSING_TROUBLE.includes(reply.kind);
    if (passing) await pause(RETRY_MS);
    shown = passing ? undefined : key;
    waiting = false;
    node.setAttribute("aria-busy", "false");
    refresh();
  }
  // After the other watchers, which may be about to show or hide this node.
  return follow(node, () => queueMicrotask(refresh));
}
