// The title, the tabs, and the controls that apply to the whole page.

import { button, controls, h, hint, put } from "../common/dom.js";
import { language, t } from "../common/strings.js";
import { dropdown } from "./controls.js";
import { delayView } from "./feed.js";
import { TABS, writeFields } from "./fields.js";
import { attempt, chooseModel, modelOptions } from "./models.js";
import { follow, redraw, showWhen, state, update } from "./store.js";

// Outside the header, which is built again for each language.
const hubId = h("input", { name: "hub", placeholder: "user/repo", required: true, maxlength: 300 });
let isHubOpen = false;

export function header() {
  const picker = dropdown(
    t("model"),
    "model",
    () => modelOptions(attempt.wanted),
    () => attempt.wanted ?? state.model,
    chooseModel,
  );
  const hub = button(t("hub"), () => {
    isHubOpen = !isHubOpen;
    update({});
    hubId.focus();
  });
  const isChinese = language() === "zh";
  const switchLanguage = () => update({ language: isChinese ? "en" : "zh" });
  const switchTheme = () =>
    update({ theme: document.body.classList.contains("dark") ? "light" : "dark" });
  const book = h("a", { href: t("book.address"), target: "_blank", rel: "noreferrer" }, t("book"));
  return [
    h(
      "header",
      {},
      h("h1", {}, "Seq2Seq ", h("span", {}, "Lens")),
      tabBar(),
      controls(
        follow(h("span", {}, picker), (node) => (node.ariaBusy = String(Boolean(attempt.wanted)))),
        follow(hub, () => (hub.ariaExpanded = String(isHubOpen))),
        copyButton(),
        button(isChinese ? "English" : "中文", switchLanguage, {
          id: "language",
          "data-focus": "language",
        }),
        button("◐", switchTheme, { id: "theme", "aria-label": t("theme"), title: t("theme") }),
      ),
    ),
    showWhen(() => isHubOpen, hubForm()),
    modelStatus(),
    h("p.hint.tagline", {}, t("tagline"), " ", book),
  ];
}

export const modelStatus = () =>
  redraw(
    h("div", { id: "status" }),
    () => attempt.trouble,
    (trouble) => trouble && delayView(trouble),
  );

function hubForm() {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (hubId.value.trim()) chooseModel(hubId.value.trim());
  }
  hubId.ariaLabel = t("hub.label");
  return h(
    "form.hub",
    { onsubmit },
    hint("hub.hint"),
    hubId,
    button(t("hub.load"), undefined, { type: "submit" }),
  );
}

function copyButton() {
  const node = button(t("copy_link"), async () => {
    // Never the query: a private Space's access token is there. The theme is the reader's own.
    const link = location.origin + location.pathname + writeFields({ ...state, theme: "" });
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    if (!copied) return prompt(t("copy_link"), link);
    put(node, t("copied"));
    setTimeout(() => put(node, t("copy_link")), 1500);
  });
  return node;
}

function tabBar() {
  const tabs = TABS.map((name, index) => {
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
