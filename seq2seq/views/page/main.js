// Starting up, and the page's outline.

import { h } from "../common/dom.js";
import { lightRelatives } from "../common/relatives.js";
import { t } from "../common/strings.js";
import { header, modelStatus } from "./header.js";
import { model, openAddress } from "./models.js";
import { sentenceCard, translated } from "./sentence.js";
import { setup } from "./setup.js";
import { captionFrom } from "./share/captions.js";
import { startShell, tab } from "./shell.js";
import { redraw, showWhen, state } from "./store.js";
import { compareTab } from "./tabs/compare.js";
import { insideTab } from "./tabs/inside.js";
import { masksTab } from "./tabs/masks.js";
import { trainTab } from "./tabs/train.js";
import { translateTab } from "./tabs/translate.js";

/**
 * @param {HTMLElement} root
 * @param {typeof setup} given
 */
export function start(root, given) {
  Object.assign(setup, given);
  startShell(
    root,
    () => Boolean(model()),
    (isReady) => (isReady ? page() : modelStatus()),
  );
  captionFrom(() => translated()?.trace);
  addEventListener("popstate", openAddress);
  openAddress();
}

function page() {
  const card = showWhen(() => !["compare", "train"].includes(state.tab), sentenceCard());
  return [
    header(),
    lightRelatives(h("div", {}, card, tab("translate", translateTab())), () => translated()?.trace),
    tab("masks", masksTab()),
    tab("inside", insideTab()),
    tab("compare", compareTab()),
    tab("train", trainTab()),
    redraw(h("p.hint.colophon"), () => state.model, colophon),
    setup.apiAddress &&
      h("p.hint.api", {}, h("a", { href: setup.apiAddress, target: "_blank" }, t("api"))),
  ];
}

/** @param {string} name */
function colophon(name) {
  const { architecture, parameters } = model();
  const values = {
    name,
    count: parameters.toLocaleString("en"),
    cell: architecture.cell.toUpperCase(),
  };
  return t(architecture.attention ? "about.attention" : "about.classic", values);
}
