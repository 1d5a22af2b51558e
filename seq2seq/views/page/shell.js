// What the live page and an exported one share: the language, the theme, the title and the tabs.

import { button, controls, h } from "../common/dom.js";
import { language, t, useStrings } from "../common/strings.js";
import { browserLanguage, setup } from "./setup.js";
import { copyButton, linkTo } from "./share/links.js";
import { followStaging, presentButton } from "./share/staging.js";
import { follow, redraw, showWhen, state, update } from "./store.js";

/** @import { Child } from "../common/dom.js" */

/**
 * Draws the whole page again when the language changes, or the value of `read`.
 * @type {<V>(root: HTMLElement, read: () => V, draw: (value: V) => Child) => void}
 */
export function startShell(root, read, draw) {
  const chosen = () =>
    Object.hasOwn(setup.strings, state.language) ? state.language : browserLanguage();
  redraw(
    root,
    () => ({ code: chosen(), value: read() }),
    ({ code, value }) => {
      useStrings(code, setup.strings[code]);
      root.lang = code === "zh" ? "zh-CN" : code;
      return draw(value);
    },
  );
  followTheme();
  followStaging(root);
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

/** @type {(tabs: readonly string[], ...modelControls: Child[]) => HTMLElement} */
export function titleBar(tabs, ...modelControls) {
  const isChinese = language() === "zh";
  const switchLanguage = () => update({ language: isChinese ? "en" : "zh" });
  const switchTheme = () =>
    update({ theme: document.body.classList.contains("dark") ? "light" : "dark" });
  return h(
    "header",
    {},
    h("h1", {}, "Seq2Seq ", h("span", {}, "Lens")),
    tabBar(tabs),
    controls(
      modelControls,
      copyButton(t("copy_link"), linkTo),
      presentButton(),
      button(isChinese ? "English" : "中文", switchLanguage, {
        id: "language",
        "data-focus": "language",
      }),
      button("◐", switchTheme, { id: "theme", "aria-label": t("theme"), title: t("theme") }),
    ),
  );
}

/** @type {(name: string, content: Child) => HTMLElement} */
export function tab(name, content) {
  const attributes = { id: `tab-${name}`, role: "tabpanel", "aria-label": t(`tab.${name}`) };
  return showWhen(() => state.tab === name, h("div", attributes, content));
}

/** @param {readonly string[]} names */
function tabBar(names) {
  const tabs = names.map((name, index) => {
    /** @param {KeyboardEvent} event */
    function onkeydown({ key, altKey }) {
      const move = { ArrowRight: 1, ArrowLeft: -1 }[key];
      if (!move || altKey) return;
      const next = tabs.at((index + move) % tabs.length);
      next?.focus();
      next?.click();
    }
    const attributes = {
      role: "tab",
      "aria-controls": `tab-${name}`,
      onclick: () => update({ tab: name }),
      onkeydown,
    };
    return follow(
      h("button", attributes, t(`tab.${name}`)),
      (tab) => (tab.ariaSelected = String(state.tab === name)),
    );
  });
  return h("nav", { role: "tablist" }, tabs);
}
