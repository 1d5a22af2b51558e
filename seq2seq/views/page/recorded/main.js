// The page of an exported file. It has the live page's views, and controls only for what it holds.

import { h } from "../../common/dom.js";
import { notesView } from "../../common/notes.js";
import { lightRelatives } from "../../common/relatives.js";
import { languageName, t } from "../../common/strings.js";
import { legend, shadedText } from "../../common/tokens.js";
import { sourceTokensView } from "../../translate/translation.js";
import { arrive } from "../address.js";
import { dropdown } from "../controls.js";
import { DEFAULTS, readFields } from "../fields.js";
import { setup } from "../setup.js";
import { captionFrom } from "../share/captions.js";
import { startShell, tab, titleBar } from "../shell.js";
import { follow, forNewSentence, redraw, restore, showWhen, state, update } from "../store.js";
import { model, ofSentence, recording, sentence } from "./chosen.js";
import { recordedTabs } from "./tabs.js";

/** @import { Child } from "../../common/dom.js" */
/** @import { RecordedSentence, Recording } from "./records.js" */

/**
 * @param {HTMLElement} root
 * @param {Recording & Pick<typeof setup, "strings" | "limits">} given
 */
export function start(root, { strings, limits, ...recorded }) {
  Object.assign(setup, { strings, limits });
  Object.assign(recording, recorded);
  Object.values(strings).forEach(withoutInvitations);
  document.body.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
  root.classList.add("exported");
  startShell(root, () => null, page);
  captionFrom(() => sentence().trace);
  addEventListener("popstate", openAddress);
  openAddress();
}

/**
 * A hint may invite a click that only the live page can answer, so its caption takes its place.
 * @param {Record<string, string>} strings
 */
function withoutInvitations(strings) {
  for (const [key, text] of Object.entries(strings)) {
    if (key.startsWith("caption.")) strings[`${key.replace("caption.", "")}.hint`] = text;
  }
}

function openAddress() {
  const found = { ...DEFAULTS, ...readFields(arrive(), setup.limits) };
  const tab = found.tab in recordedTabs() ? found.tab : DEFAULTS.tab;
  restore({ ...found, tab, model: model(found.model).name });
}

function page() {
  const tabs = Object.entries(recordedTabs());
  const picker = dropdown(
    t("model"),
    "model",
    () => recording.models.map(({ name }) => [name, name]),
    () => state.model,
    (name) => update({ model: name, text: sentence().typed, ...forNewSentence() }),
  );
  const content = [
    showWhen(() => state.tab !== "train", sentenceCard()),
    tabs.map(([name, draw]) => tab(name, draw())),
  ];
  return [
    titleBar(
      tabs.map(([name]) => name),
      recording.models.length > 1 ? picker : h("span.hint", { id: "model" }, model().name),
    ),
    h("p.hint.recorded", {}, h("b", {}, t("recorded")), " ", t("recorded.hint")),
    lightRelatives(h("div", {}, content), () => sentence().trace),
  ];
}

function sentenceCard() {
  /** @param {RecordedSentence} one */
  function chip({ typed }) {
    const onclick = () => update({ text: typed, ...forNewSentence() });
    const node = h("button.example", { onclick, title: typed }, typed);
    return follow(node, () => (node.ariaPressed = String(typed === sentence().typed)));
  }
  /** @type {(side: number, ...content: Child[]) => HTMLElement} */
  function half(side, ...content) {
    const code = model().languages[side];
    const name = code ? languageName(code) : t(side ? "translation" : "source");
    return h("div.half", {}, h("span.eyebrow", {}, name), content);
  }
  /** @param {RecordedSentence} one */
  function card({ typed, trace }) {
    const [source, target] = model().languages;
    const translation = h("p.translation", { id: "translation", lang: target }, shadedText(trace));
    return h(
      "div.card",
      {},
      half(0, h("p", { id: "source", lang: source }, typed), sourceTokensView(trace)),
      half(1, translation, legend(), notesView(trace.notes)),
    );
  }
  const chips = redraw(
    h("div.examples.all", { role: "group", "aria-label": t("examples") }),
    () => state.model,
    () => model().sentences.length > 1 && model().sentences.map(chip),
  );
  return h("section", { id: "sentence-area" }, chips, ofSentence(card));
}
