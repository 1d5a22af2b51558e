// Starting up, and the page's outline.

import { h } from "../common/dom.js";
import { fixed } from "../common/format.js";
import { lightRelatives } from "../common/relatives.js";
import { t, useStrings } from "../common/strings.js";
import { header, modelStatus } from "./header.js";
import { model, openAddress } from "./models.js";
import { sentenceCard, translated } from "./sentence.js";
import { browserLanguage, setup } from "./setup.js";
import { follow, redraw, showWhen, state } from "./store.js";
import { compareTab } from "./tabs/compare.js";
import { insideTab } from "./tabs/inside.js";
import { masksTab } from "./tabs/masks.js";
import { translateTab } from "./tabs/translate.js";

/** @import { Child } from "../common/dom.js" */

/**
 * @param {HTMLElement} root
 * @param {typeof setup} given
 */
export function start(root, given) {
  Object.assign(setup, given);
  const language = () =>
    Object.hasOwn(setup.strings, state.language) ? state.language : browserLanguage();
  redraw(
    root,
    () => ({ code: language(), isReady: Boolean(model()) }),
    ({ code, isReady }) => {
      useStrings(code, setup.strings[code]);
      root.lang = code === "zh" ? "zh-CN" : code;
      return isReady ? page() : modelStatus();
    },
  );
  followTheme();
  addEventListener("popstate", openAddress);
  openAddress();
}

/** The host has set the system's theme, which holds until the visitor chooses one. */
function followTheme() {
  const { classList } = document.body;
  const startsDark = classList.contains("dark");
  let shown = "";
  follow(document.body, () => {
    if (state.theme !== shown)
      classList.toggle("dark", state.theme ? state.theme === "dark" : startsDark);
    shown = state.theme;
  });
}

function page() {
  /** @type {(name: string, content: Child) => HTMLElement} */
  function tab(name, content) {
    const attributes = { id: `tab-${name}`, role: "tabpanel", "aria-label": t(`tab.${name}`) };
    return showWhen(() => state.tab === name, h("div", attributes, content));
  }
  const card = showWhen(() => state.tab !== "compare", sentenceCard());
  return [
    header(),
    lightRelatives(h("div", {}, card, tab("translate", translateTab())), () => translated()?.trace),
    tab("masks", masksTab()),
    tab("inside", insideTab()),
    tab("compare", compareTab()),
    redraw(h("p.hint.colophon"), () => state.model, colophon),
    setup.apiAddress &&
      h("p.hint.api", {}, h("a", { href: setup.apiAddress, target: "_blank" }, t("api"))),
  ];
}

/** @param {string} name */
function colophon(name) {
  const { architecture, parameters } = model();
  const millions = fixed(parameters / 1e6, parameters < 1e6 ? 2 : 1);
  return t(architecture.attention ? "about.attention" : "about.classic", { name, millions });
}
