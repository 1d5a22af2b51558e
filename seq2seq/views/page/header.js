// The title, the tabs, and the controls that apply to the whole page.

import { button, h, hint } from "../common/dom.js";
import { t } from "../common/strings.js";
import { dropdown } from "./controls.js";
import { delayView } from "./feed.js";
import { TABS } from "./fields.js";
import { attempt, chooseModel, modelOptions } from "./models.js";
import { titleBar } from "./shell.js";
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
  picker.classList.add("picker");
  const hub = button(t("hub"), () => {
    isHubOpen = !isHubOpen;
    update({});
    hubId.focus();
  });
  const book = h("a", { href: t("book.address"), target: "_blank", rel: "noreferrer" }, t("book"));
  return [
    titleBar(
      TABS,
      follow(picker, () => (picker.ariaBusy = String(Boolean(attempt.wanted)))),
      follow(hub, () => (hub.ariaExpanded = String(isHubOpen))),
    ),
    showWhen(() => isHubOpen, hubForm()),
    modelStatus(),
    h("p.hint.tagline", {}, t("tagline"), book, t("tagline.end")),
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
