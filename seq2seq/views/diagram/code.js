// The model's own source, with the current stage's lines lit and their tensors' axes named.

import { button, h } from "../common/dom.js";
import { t } from "../common/strings.js";
import { detail, switcher } from "./controls.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Choices, Choose } from "./choices.js" */
/** @import { Axis, Listing, NamedCall, Walkthrough } from "./records.js" */

/** @type {Record<string, string>} The method that does each kind of stage; else the decoder's. */
const METHODS = {
  whole: "encoder",
  embed: "encoder",
  read: "encoder",
  pads: "encoder",
  layer: "encoder",
  padding: "encoder",
  output: "encoder",
  state: "state",
  context: "state",
  loss: "loss",
};
const QUESTIONS = ["output", "context", "feed", "update"]; // the stages that answer them
const SYNTAX = /(#.*|""".*)|\b(def|return|if|else|elif|is|not|or|and|for|in|None)\b/g;

/** @type {(own: NamedCall[], kind: string) => NamedCall[]} */
function callsOf(own, kind) {
  /** @param {string[]} names */
  const named = (...names) => own.filter(({ name }) => names.includes(name));
  /** @param {string[]} names */
  const onLinesOf = (...names) =>
    own.filter(({ line }) => named(...names).some((call) => call.line === line));
  const rnn = named("rnn");
  const [attending, choosing] = [onLinesOf("softmax"), onLinesOf("readout", "mlp", "dense")];
  const rest = own.filter((call) => !attending.includes(call) && !choosing.includes(call));
  const feeding = rest.filter(({ line }) => line < rnn[0]?.line);
  const joining = rest.filter(
    ({ name, line }) => name === "cat" && line > rnn[0]?.line && line < choosing[0]?.line,
  );
  /** @type {Record<string, NamedCall[]>} */
  const byKind = {
    whole: [...feeding, ...rnn],
    embed: feeding,
    state: named("bridge.state", "slice").slice(0, 1),
    context: named("index").slice(0, 1),
    feed: feeding,
    attend: [...attending, ...joining],
    choose: choosing,
    loss: own,
  };
  return byKind[kind] ?? rnn;
}

/** @type {(calls: NamedCall[], current: NamedCall[], kind: string) => string} */
function explanation(calls, current, kind) {
  /** @type {(among: NamedCall[], name: string) => boolean} */
  const has = (among, name) => among.some((call) => call.name === name);
  if (!current.length) return t("diagram.why.absent");
  if (has(current, "bridge.state")) return t("diagram.why.state.bridge");
  if (has(calls, "attention.W_q") && ["feed", "attend"].includes(kind))
    return t(`diagram.why.${kind}.additive`);
  const isPair = kind === "output" && current[0].outputs.length > 2;
  return t(`diagram.why.${kind}`) + (isPair ? t("diagram.why.output.lstm") : "");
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
  ["batch", "step", "layers"].find((word) => name.includes(word)) ?? "units";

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
  const states = outputs.length > 2 ? ["hidden", "cell"] : ["state"];
  const roles = name === "rnn" ? ["output", ...states] : [];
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
 * @param {{ seek: (kind: string) => void, choose?: Choose, kinds?: string[] }} actions
 *   `kinds` are the stages that this model has
 */
export function codeView({ listings, calls }, kind, example, { seek, choose, kinds = QUESTIONS }) {
  const method = METHODS[kind] ?? "decoder";
  const current = callsOf(
    calls.filter(({ stage }) => stage === method),
    kind,
  );
  const lit = current.map(({ line }) => line);
  const examples = new Map(
    /** @type {const} */ (["sentence", "book"]).map((name) => [name, t(`diagram.example.${name}`)]),
  );
  const questions = QUESTIONS.filter((asked) => kinds.includes(asked)).map((asked) =>
    button(t(`diagram.question.${asked}`), () => seek(asked), {
      name: `question-${asked}`,
      "aria-pressed": String(asked === kind),
    }),
  );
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
      explanation(calls, current, kind)
        .split("`")
        .map((piece, index) => (index % 2 ? h("code", {}, piece) : piece)),
    ),
    h(
      "div.beside",
      {},
      h("div", {}, listingView(listings[method], lit)),
      h("ol.calls", {}, current.map(callView)),
    ),
  );
}
