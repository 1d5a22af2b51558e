// All that the visitor has chosen. It lives in the address after the #, which a browser never
// sends to the server, so a link reproduces the view and the server keeps nothing.

const LIMITS = SETUP.limits;
const DEFAULTS = {
  tab: "translate",
  language: "",
  open: ["steps", "sentence-masks", "grid", "shapes", "side-by-side"],
  model: SETUP.models[0],
  text: null, // null is the model's first example
  sentence: null,
  beam: null,
  forced: [], // a stack of prefixes, for undo
  numSteps: null,
  grid: [[1, 2, 3], [4, 5, 6]],
  lengths: [1, 2],
  fill: "0",
  pairs: null,
  bookLoss: false,
  lossSteps: null,
  masked: true,
  pads: 8,
  side: "encoder",
  layer: 0,
  quantity: "hidden",
  compare: "models",
  leftModel: "en-fr-classic",
  rightModel: "en-fr",
  longText: "My neighbor told me yesterday that her son had found a new job in a small town near the sea.",
  otherText: null,
  drifting: false,
  yours: null,
};

const state = { ...DEFAULTS, ...readLink() };
let model = null; // the config of state.model
let watchers = []; // run after every change
let linkTimer;

function readLink() {
  const found = {};
  for (const [name, text] of new URLSearchParams(location.hash.slice(1))) {
    try {
      if (Object.hasOwn(DEFAULTS, name)) found[name] = JSON.parse(text);
    } catch {
      // A link cut short still opens, without the part that was cut.
    }
  }
  return found;
}

function link() {
  const changed = Object.entries(state)
    .map(([name, value]) => [name, JSON.stringify(value)])
    .filter(([name, text]) => text !== JSON.stringify(DEFAULTS[name]));
  const address = new URL(location.href);
  address.hash = new URLSearchParams(changed).toString();
  return address.href;
}

const notify = () => watchers.forEach((watcher) => watcher());

function update(changes) {
  Object.assign(state, changes);
  notify();
  clearTimeout(linkTimer);
  linkTimer = setTimeout(() => history.replaceState(null, "", link()), 400);
}

// Keeps a node in step with the state, and gives the node back.
function follow(node, sync) {
  watchers.push(() => sync(node));
  return node;
}

const showWhen = (test, node) => follow(node, () => (node.hidden = !test()));
const currentText = () => state.text ?? model.examples[0]?.source ?? "";
const setText = (text) => update({ text, sentence: null, forced: [], yours: null });
const sentenceRequest = (view) => ({
  view,
  model: state.model,
  text: currentText(),
  sentence: state.sentence,
  beam_size: state.beam,
  prefix: state.forced.at(-1) ?? [],
});

function language() {
  if (Object.hasOwn(SETUP.locales, state.language)) return state.language;
  return navigator.language.startsWith("zh") ? "zh" : "en";
}

function t(key, values = {}) {
  const text = SETUP.locales[language()][key] ?? key;
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

function languageName(code) {
  return new Intl.DisplayNames([language()], { type: "language" }).of(code);
}
