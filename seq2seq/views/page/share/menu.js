// A panel's menu: save it as a figure, link to it alone, or embed it.

import { button, h, svg } from "../../common/dom.js";
import { t } from "../../common/strings.js";
import { saveFigure } from "../../figure/save.js";
import { follow, redraw, state } from "../store.js";
import { captionOf, subjectOf } from "./captions.js";
import { copyButton, linkTo } from "./links.js";

const FRAME = { width: 900, height: 600 };
const ICON = "M8 10V2M5 4.5 8 2l3 2.5M3 8v5.5h10V8";

/**
 * Adds the menu to `view`, and the line that says what it is of when it is shown alone.
 * @param {string} id
 * @param {HTMLElement} view
 * @param {string} title
 */
export function makeShareable(id, view, title = t(id)) {
  view.dataset.view = id;
  const link = () => linkTo({ only: id, open: [id] });
  const embed = () =>
    h("iframe", { src: link(), title, ...FRAME, style: "border:0;max-width:100%" }).outerHTML;
  const saves = /** @type {const} */ (["svg", "png"]).map((format) => {
    return button(t(`share.${format}`), () => {
      menu.hidePopover();
      const captions = [subjectOf(id), captionOf(id)];
      saveFigure(view, { name: `seq2seq-${id}`, title, captions }, format);
    });
  });
  const menu = h(
    "div.menu",
    { popover: true, id: `share-${id}` },
    saves,
    copyButton(t("share.link"), link),
    copyButton(t("share.embed"), embed),
  );
  // An old answer must not be saved under a new sentence's caption. This waits for every answer.
  function lockWhileStale() {
    const isStale = Boolean(view.querySelector("[aria-busy=true]"));
    for (const save of saves) save.disabled = isStale;
  }
  follow(menu, () => queueMicrotask(lockWhileStale));
  const opener = h(
    "button",
    { type: "button", popovertarget: menu.id, "aria-label": `${t("share")}: ${title}` },
    svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICON })),
    h("span", {}, t("share")),
  );
  const subject = redraw(
    h("p.hint.subject"),
    () => state.only === id && [subjectOf(id), linkTo({ only: "" })],
    (found) =>
      found && [
        h("span", {}, found[0]),
        h("a", { href: found[1], target: "_blank", rel: "noopener" }, t("share.whole")),
      ],
  );
  view.append(h("div.share", {}, opener, menu), subject);
}
