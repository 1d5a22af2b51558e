// Asking the server, and going on asking until it answers.

import { t } from "../common/strings.js";
import { setup } from "./setup.js";
import { withKey } from "./train/keys.js";

/** @import { Problem } from "../common/records.js" */
/** @typedef {{ view: string, model?: string, text?: string, [field: string]: unknown }} Request */
/** @typedef {{ result: any } | Problem} Reply */
/** @typedef {{ loading: { done: number, total: number } } | Problem} Delay Why there is no reply yet. */

const LOADING_POLL_MS = 120;
const RETRY_MS = 1000;
const OFFLINE = { error: "The server is not answering. Trying again…", kind: "offline" };

/** @type {(ms: number) => Promise<void>} */
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/**
 * How long to wait before asking again. The server may spend half a minute on heavy work.
 * @param {Request} request
 */
export function patienceMs(request) {
  const isOffered = !request.model || setup.models.some(({ name }) => name === request.model);
  return isOffered && JSON.stringify(request).length < 1000 ? 5000 : 35_000;
}

/** @type {(request: Request) => Problem | undefined} */
function tooLong(request) {
  const { MAX_REQUEST_CHARACTERS: limit, MAX_REQUEST_BYTES: bytes } = setup.limits;
  const count = [...(request.text ?? "")].length;
  if (count > limit) {
    return {
      error: t("too_long", { count: count.toLocaleString(), limit: limit.toLocaleString() }),
    };
  }
  // The margin is for Gradio's envelope.
  const size = new TextEncoder().encode(JSON.stringify(request)).length + 1000;
  return size > bytes ? { error: t("too_large") } : undefined;
}

/** @type {(request: Request) => Promise<Reply | Delay>} */
const send = (request) =>
  setup
    .send(withKey(request))
    .then((text) => JSON.parse(String(text)))
    .catch(() => OFFLINE);

/**
 * Waits while the model loads, and tries again while the server is busy or silent.
 * @param {Request} request
 * @param {() => boolean} isWanted
 * @param {(delay: Delay) => void} onDelay
 * @returns {Promise<Reply | undefined>} Nothing, if it is no longer wanted.
 */
export async function ask(request, isWanted, onDelay) {
  const refusal = await tooLong(request);
  if (refusal) return isWanted() ? refusal : undefined;
  /** @type {Set<Promise<Reply | Delay>>} A slow reply still counts once it has been asked again. */
  const sent = new Set();
  for (let patience = patienceMs(request); isWanted();) {
    const latest = send(request).finally(() => sent.delete(latest));
    sent.add(latest);
    const reply = await Promise.race([...sent, pause(patience)]);
    if (!isWanted()) break;
    if (!reply) {
      patience = Math.min(2 * patience, 35_000);
      onDelay(OFFLINE);
    } else if (
      "loading" in reply ||
      ("error" in reply && ["busy", "offline"].includes(reply.kind ?? ""))
    ) {
      onDelay(reply);
      await pause("loading" in reply ? LOADING_POLL_MS : RETRY_MS);
    } else return reply;
  }
}
