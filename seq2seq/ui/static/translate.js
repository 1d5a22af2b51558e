// The sentence card that every tab shares, and the Translate tab, which draws the same answer.

let currentTrace = null;
let tracedRequest; // what `currentTrace` answers, as JSON
const beamSize = () => state.beam ?? model.beam_size;

const translateRequest = () => ({ ...sentenceRequest("translate"), num_steps: state.numSteps });

// A request about the translation on the page; none while that is still on its way.
function aboutTranslation(view, fields) {
  if (tracedRequest !== JSON.stringify(translateRequest())) return null;
  return { ...sentenceRequest(view), target: currentTrace?.steps.map(({ token_id }) => token_id) ?? [], ...fields };
}

function translator() {
  const views = { tokens: h("p.source-tokens"), steps: h("ol.steps"), masks: h("div"), attention: h("div"), tree: h("div") };
  const numSteps = slider("num_steps", "numSteps", 1, 40, () => state.numSteps, (value) => update({ numSteps: value }));
  const drawers = {
    tokens: ({ trace }) => trace.source_tokens.map((token, index) => h("span.chip", { "data-source": index }, tokenLabel(token))),
    steps: ({ trace }) => trace.steps.map((step, index) => stepCard(trace, step, index)),
    masks: ({ masks }) => sentenceMasks(masks),
    attention: ({ trace }) => attentionMap(trace),
    tree: ({ trace }) => (trace.tree.length ? searchTree(trace.tree) : hint("tree.greedy")),
  };
  let answer = null;
  const drawn = new Map();
  // A folded view is drawn when it opens, which keeps typing quick.
  function drawViews() {
    for (const [name, node] of Object.entries(views)) {
      if (drawn.get(name) === answer || node.closest("[hidden], details:not([open])")) continue;
      put(node, answer?.masks && drawers[name](answer));
      drawn.set(name, answer);
    }
  }
  function show(result, request) {
    if (!output.isConnected) return; // the page was rebuilt meanwhile, and has asked again
    answer = result;
    currentTrace = result?.trace ?? null;
    tracedRequest = JSON.stringify(request);
    if (state.numSteps === null) numSteps.show(result?.masks?.num_steps);
    notify();
  }
  watchers.push(() => queueMicrotask(drawViews));

  const output = feed(h("div.output"), translateRequest, (result, request) => {
    show(result, request);
    return translationView(result);
  }, (request) => show(null, request));

  const beam = dropdown(t("search"), "beam",
    () => range(LIMITS.MAX_BEAM_SIZE).map((index) => [index + 1, index ? t("beam", { size: index + 1 }) : t("greedy")]),
    beamSize,
    (value) => update({ beam: Number(value) }),
  );
  const undo = follow(button(t("undo"), () => update({ forced: state.forced.slice(0, -1) }), { id: "undo" }), (node) => (node.disabled = !state.forced.length));
  const tab = [
    panel("steps", views.steps, controls(beam, undo, button(t("download"), downloadTrace), showWhen(() => beamSize() > 1, hint("beam.hint")))),
    panel("sentence-masks", controls(numSteps), views.masks),
    panel("attention", views.attention),
    panel("tree", views.tree),
  ];
  return { card: sentenceCard(views.tokens, output), tab };
}

function sentenceCard(tokens, output) {
  const side = (code, fallback) => (code ? languageName(code) : t(fallback));
  const input = boundText("textarea", { id: "source", rows: 2, placeholder: t("placeholder"), lang: model.source_language }, currentText, setText);
  const examples = model.examples.slice(0, 5).map(({ source }) => h("button.example", { onclick: () => setText(source) }, source));
  return h("section.sentence", {},
    h("div.card", {},
      h("div.half", {}, h("label.eyebrow", { for: "source" }, side(model.source_language, "source")), input, tokens),
      h("div.half", {}, h("span.eyebrow", {}, side(model.target_language, "translation")), output),
    ),
    model.book && h("p.note", {}, t("book_model", { steps: model.book.num_steps })),
    h("div.examples", { role: "group", "aria-label": t("examples") }, examples),
  );
}

function translationView({ segments, sentences, index, trace }) {
  let next = 0;
  const parts = segments.map(({ gap, text, is_sentence }) => {
    if (!is_sentence) return [gap, text];
    const own = next++;
    if (own === index) return [gap, h("span", { tabindex: -1, "data-focus": `sentence-${own}` }, shadedText(trace))];
    const choose = () => update({ sentence: own, forced: [], yours: null });
    return [gap, h("span.other-sentence", {
      role: "button", tabindex: 0, title: t("inspect"), "data-focus": `sentence-${own}`,
      onclick: choose,
      onkeydown: (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), choose()),
    }, sentences[own].text)];
  });
  return [
    h("p.translation", { id: "translation", lang: model.target_language, "aria-live": "polite" }, parts),
    noteList(sentences.flatMap(({ notes }) => notes)),
    sentences.length > 1 && hint("inspect.hint"),
    Boolean(trace?.steps.length) && legend(),
  ];
}

function stepCard(trace, step, index) {
  const before = trace.steps.slice(0, index).map(({ token_id }) => token_id);
  const bar = (selector, { token, probability }, attributes) =>
    h(selector, { style: `--level:${probability * 100}%`, ...attributes }, tokenLabel(token), h("span.chance", {}, percent(probability)));
  return h("li.step", { "data-step": index },
    h("span.eyebrow", {}, index + 1, step.forced && h("em", {}, t("forced"))),
    bar(`div.bar.chosen.band-${band(step.probability)}`, step, { tabindex: -1, "data-focus": `step-${index}` }),
    step.alternatives.map((other) => bar("button.bar", other, {
      title: t("force", { token: plainToken(other.token) }),
      "data-focus": `step-${index}`,
      onclick: () => update({ forced: [...state.forced, [...before, other.token_id]] }),
    })),
  );
}

function sentenceMasks({ num_steps, rows: [row] }) {
  const total = row.masked_loss.reduce((sum, loss) => sum + loss, 0);
  const source = [
    stepRow("source", validLenLabel(t("row.source"), row.source_valid_len), row.source.map(tokenLabel), row.source_weights),
    stepRow("source-weights", t("row.source_mask"), row.source_weights, row.source_weights),
  ];
  return [
    stepTable(source, lossRows(row)),
    row.truncated && h("p.note", {}, t("cut", { steps: num_steps })),
    h("div.figures", {},
      figure([h("code", {}, "MaskedSoftmaxCELoss()"), t("by_steps", { total: fixed(total, 4), count: num_steps })], fixed(row.loss_by_steps, 4), "by-steps"),
      figure([h("code", {}, 'normalize="tokens"'), t("by_tokens", { total: fixed(total, 4), count: row.valid_len })], fixed(row.loss_by_tokens, 4), "by-tokens"),
    ),
  ];
}

function attentionMap({ source_tokens, steps }) {
  if (!steps[0].attention) return hint("no_attention");
  const rows = steps.map(({ attention }) => attention);
  return matrix(source_tokens, steps.map(({ token }) => token), rows, (weight) => weight, (weight) => Math.round(weight * 100));
}

// Pointing at a step or a source token lights it everywhere, and its relatives by their attention.
function lightRelatives(event) {
  const scope = "#sentence-area, #tab-translate";
  const target = event.target.closest?.("[data-step], [data-source]");
  const { step, source } = target?.closest(scope) ? target.dataset : {};
  for (const node of root.querySelectorAll(`:is(${scope}) :is([data-step], [data-source])`)) {
    const own = node.dataset;
    const same = (step !== undefined && own.step === step) || (source !== undefined && own.source === source);
    const weight = same ? 0 : currentTrace?.steps[step ?? own.step]?.attention?.[source ?? own.source];
    node.classList.toggle("lit", same);
    node.classList.toggle("related", weight >= 0.1);
    node.style.setProperty("--relation", weight ?? 0);
  }
}

function downloadTrace() {
  if (!currentTrace) return;
  const href = URL.createObjectURL(new Blob([JSON.stringify(currentTrace, null, 2)], { type: "application/json" }));
  h("a", { href, download: "trace.json" }).click();
  URL.revokeObjectURL(href);
}
