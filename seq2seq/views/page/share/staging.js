// Two ways to put the page before an audience: with larger type, and as one view alone.

import { button } from "../../common/dom.js";
import { t } from "../../common/strings.js";
import { scrolledParts } from "../../figure/sheet.js";
import { amend, follow, state, update } from "../store.js";

const ZOOMS = [2, 1.7, 1.5, 1.3, 1.15, 1, 0.93, 0.86, 0.8, 0.74, 0.68, 0.62, 0.56, 0.5];
const SCROLLING_ZOOM = 0.8; // sooner than go below this, a view scrolls sideways
const NARROWEST = 760; // pixels; no view is enlarged until it has less room than this

export function presentButton() {
  const names = { id: "present", "aria-label": t("present"), title: t("present.hint") };
  const node = button("Aa", () => update({ present: !state.present }), names);
  return follow(node, () => (node.ariaPressed = String(state.present)));
}

/** @param {HTMLElement} root */
export function followStaging(root) {
  let frame = 0;
  function fitSoon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => fit(root));
  }
  const changes = new MutationObserver(fitSoon);
  addEventListener("resize", fitSoon);

  /** @type {HTMLElement | undefined} */
  let alone;
  follow(document.documentElement, () => {
    const views = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-view]"));
    const wanted = state.only
      ? [...views].find(({ dataset }) => dataset.view === state.only)
      : undefined;
    root.classList.toggle("presenting", state.present && !wanted);
    if (wanted === alone) return;
    alone?.classList.remove("alone");
    root.classList.toggle("one-view", Boolean(wanted));
    // A `body:has()` rule would search the whole page at every key.
    document.body.classList.toggle("holds-one-view", Boolean(wanted));
    changes.disconnect();
    fitSoon();
    if (!(alone = wanted)) return;
    alone.classList.add("alone");
    changes.observe(alone, { childList: true, subtree: true });
    const tab = alone.closest("[role=tabpanel]")?.id.replace("tab-", "") ?? state.tab;
    queueMicrotask(() => amend({ tab, open: [state.only] }));
  });
}

/**
 * Takes the largest size at which the view is all in the frame. One that is too long scrolls.
 * @param {HTMLElement} root
 */
function fit(root) {
  if (!root.classList.contains("one-view")) return root.style.removeProperty("--enlarged");
  for (const zoom of ZOOMS.filter((zoom) => zoom <= Math.max(1, innerWidth / NARROWEST))) {
    root.style.setProperty("--enlarged", String(zoom));
    const isWideEnough = zoom <= SCROLLING_ZOOM || !scrolledParts(root).length;
    if (isWideEnough && root.getBoundingClientRect().height <= innerHeight) return;
  }
  root.style.setProperty("--enlarged", String(SCROLLING_ZOOM));
}
