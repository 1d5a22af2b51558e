// The model's own source, with the current stage's lines lit and their tensors' axes named.

import { button, h } from "../common/dom.js";
import { t } from "../common/strings.js";
import { detail, switcher } from "./controls.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Choices, Choose } from "./choices.js" */
/** @import { Axis, Listing, NamedCall, Walkthrough } from "./records.js" */

/**
 * For each kind of stage: whose calls it makes, from which to which.
 * @type {Record<string, [stage: string, first: string, last: string]>}
 */
const SPANS = {
  whole: ["encoder", "embedding", "rnn"],
  embed: ["encoder", "embedding", "permute"],
  read: ["encoder", "rnn", "rnn"],
  layer: ["encoder", "rnn", "rnn"],
  padding: ["encoder", "rnn", "rnn"],
  output: ["encoder", "rnn", "rnn"],
  state: ["state", "slice", "slice"],
  context: ["state", "index", "index"],
  feed: ["decoder", "embedding", "cat"],
  update: ["decoder", "rnn", "rnn"],
  attend: ["decoder", "bmm", "cat"],
  choose: ["decoder", "readout", "dense"],
  step: ["decoder", "rnn", "rnn"],
  loss: ["loss", "cross_entropy", "mul"],
};
const QUESTIONS = ["output", "context", "feed", "update"]; // the stages that answer them
const SYNTAX = /(#.*|""".*)|\b(def|return|if|else|elif|is|not|or|and|for|in|None)\b/g;

/** @type {(calls: NamedCall[], kind: string) => NamedCall[]} */
function callsOf(calls, kind) {
  const [stage, first, last] = SPANS[kind];
  const own = calls.filter((call) => call.stage === stage);
  const start = own.findIndex(({ name }) => name === first);
  const end = own.findIndex(({ name }, index) => index >= start && name === last);
  // The book's decoder has no readout before `dense`, and no attention at all.
  if (start < 0) return kind === "choose" ? [own[end]] : [];
  return own.slice(start, end + 1);
}

/** @type {(line: string) => Child} */
const coloured = (line) =>
  line
    .split(SYNTAX)
    .map(
      (piece, index) => piece && (index % 3 ? h(index % 3 === 1 ? "i" : "b", {}, piece) : piece),
    );

/** @type {(listing: Listing, lit: number[]) => Child} */
function listingView({ name, first_line, lines }, lit) {
  const rows = lines.map((line, index) => {
    const number = first_line + index;
    return h(lit.includes(number) ? "mark" : "span", { "data-line": number }, coloured(line));
  });
  const listing = h("pre.listing", { tabindex: 0 }, h("code", {}, rows));
  requestAnimationFrame(() => {
    const marks = listing.querySelectorAll("mark");
    const middle = marks.length && (marks[0].offsetTop + marks[marks.length - 1].offsetTop) / 2;
    listing.scrollTop = middle - listing.clientHeight / 2 + 10;
  });
  return [h("code.listing-name", {}, name), listing];
}

/** @param {string} name */
const axisKind = (name) =>
  ["batch", "steps", "layers"].find((word) => name.includes(word)) ?? "units";

/** @type {(axes: Axis[], role?: string) => Child} */
const tensorView = (axes, role) =>
  h(
    "span.tensor",
    {},
    axes.map(({ name, size }) =>
      h("span.axis", { "data-axis": axisKind(name) }, h("b", {}, size), name),
    ),
    role && h("code", {}, role),
  );

/**
 * Most calls work on what the one before gave, so their input is not shown again.
 * @type {(call: NamedCall, index: number) => Child}
 */
function callView({ name, arguments: given, inputs, outputs }, index) {
  const title = ["index", "slice"].includes(name)
    ? `state[${given}]`
    : given
      ? `${name}(${given})`
      : name;
  const roles = name === "rnn" ? ["output", "state"] : [];
  const shown = index === 0 || name === "repeat" ? inputs : [];
  return h(
    "li",
    {},
    shown.map((axes) => tensorView(axes, name === "repeat" ? "context" : undefined)),
    h("code.call-name", {}, title),
    outputs.map((axes, place) => tensorView(axes, roles[place])),
  );
}

/**
 * @param {Walkthrough} walkthrough
 * @param {string} kind of the current stage
 * @param {Choices["code"]} example
 * @param {{ seek: (kind: string) => void, choose?: Choose }} actions
 */
export function codeView({ listings, calls }, kind, example, { seek, choose }) {
  const current = callsOf(calls, kind);
  const lit = current.map(({ line }) => line);
  const examples = new Map(
    /** @type {const} */ (["sentence", "book"]).map((name) => [name, t(`diagram.example.${name}`)]),
  );
  const questions = QUESTIONS.map((asked) =>
    button(t(`diagram.question.${asked}`), () => seek(asked), {
      name: `question-${asked}`,
      "aria-pressed": String(asked === kind),
    }),
  );
  const why = current.length ? `diagram.why.${kind}` : "diagram.why.absent";
  return detail(
    "walkthrough",
    [
      h("h3", {}, t("diagram.code.title")),
      choose && switcher("example", examples, example, (code) => choose({ code })),
    ],
    choose && (() => choose({ code: null })),
    h("div.questions", {}, questions),
    h(
      "p.why",
      {},
      t(why)
        .split("`")
        .map((piece, index) => (index % 2 ? h("code", {}, piece) : piece)),
    ),
    h(
      "div.beside",
      {},
      h("div", {}, listingView(listings[SPANS[kind][0]], lit)),
      h("ol.calls", {}, current.map(callView)),
    ),
  );
}
