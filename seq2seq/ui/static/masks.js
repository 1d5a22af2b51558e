// The Masks tab.

const masksTab = () => [gridPanel(), lossPanel(), paddingPanel()];

// The shortest examples, of different lengths, so that some rows need more padding than others.
function currentPairs() {
  const examples = model.examples.map(({ source, target }) => [source, target]);
  return state.pairs ?? examples.sort((a, b) => a[0].length - b[0].length).slice(0, 3);
}

function lossPanel() {
  const numSteps = slider("num_steps", "lossSteps", 1, 40, () => state.lossSteps, (value) => update({ lossSteps: value }));
  const request = () => ({
    view: "loss",
    model: state.model,
    pairs: state.bookLoss ? null : currentPairs().filter(([source]) => source.trim()),
    num_steps: state.lossSteps,
    masked: state.masked,
  });
  const book = follow(
    button("", () => update({ bookLoss: !state.bookLoss, lossSteps: null, masked: true }), { id: "book-loss" }),
    (node) => put(node, t(state.bookLoss ? "loss.sentences" : "loss.book")),
  );
  return panel("loss",
    showWhen(() => !state.bookLoss, pairEditor()),
    showWhen(() => state.bookLoss, hint("loss.book.hint")),
    controls(numSteps, toggle(t("mask_on"), "masked"), book),
    feed(h("div"), request, ({ num_steps, rows }) => {
      if (state.lossSteps === null) numSteps.show(num_steps);
      return rows.map((row) => lossBlock(row, num_steps));
    }),
  );
}

function pairEditor() {
  let count;
  const change = (pairs) => update({ pairs });
  const field = (row, side) => textField("input", { "aria-label": `${t(side ? "translation" : "source")} ${row + 1}` },
    () => currentPairs()[row][side],
    (text) => change(currentPairs().with(row, currentPairs()[row].with(side, text))),
  );
  return follow(h("div.pairs"), (node) => {
    if (count === currentPairs().length) return node.querySelectorAll("input").forEach((input) => input.sync());
    count = currentPairs().length;
    put(node,
      range(count).map((row) => h("div.pair", {},
        field(row, 0), field(row, 1),
        button("×", () => change(currentPairs().toSpliced(row, 1)), { "aria-label": t("remove_pair"), disabled: count === 1 }),
      )),
      count < LIMITS.MAX_LOSS_PAIRS && button(t("add_pair"), () => change([...currentPairs(), ["", ""]])),
    );
  });
}

function lossBlock(row, numSteps) {
  const input = row.decoder_input && stepRow("decoder-input", t("row.decoder_input"), row.decoder_input.map(tokenLabel), row.weights);
  return h("div.loss-block", {},
    h("div", {},
      stepTable([input, lossRows(row)]),
      row.truncated && h("p.note", {}, t("cut", { steps: numSteps })),
    ),
    h("div.figures", {},
      figure(t("loss.by_steps"), fixed(row.loss_by_steps, 4), "by-steps"),
      figure(t("loss.by_tokens"), fixed(row.loss_by_tokens, 4), "by-tokens"),
    ),
  );
}

function paddingPanel() {
  const pads = slider(t("pads"), "pads", 0, LIMITS.MAX_ADDED_PADS, () => state.pads, (value) => update({ pads: value }));
  const request = () => ({ ...sentenceRequest("padding"), beam_size: 1, prefix: [], pads: state.pads });
  return panel("padding", controls(pads), feed(h("div"), request, (view, { pads: marker }) => {
    const series = ["masked", "unmasked"].map((run) => ({ name: t(`run.${run}`), points: view[run].curve }));
    return [
      h("div.columns", {}, paddedRun(view, "masked"), paddedRun(view, "unmasked")),
      h("h3", {}, t("similarity")),
      lineChart(series, t("pads"), { yIncludes: [0.9, 1], marker }),
    ];
  }));
}

function paddedRun(view, name) {
  const { text, similarity, attention, leak } = view[name];
  const tallest = Math.max(...(view.masked.attention ?? []), ...(view.unmasked.attention ?? []));
  const columns = attention?.map((share, index) =>
    h(index < view.valid_len ? "div" : "div.padding", { title: percent(share), style: `--level:${(share / tallest) * 100}%` },
      h("i"), tokenLabel(view.source_tokens[index]),
    ),
  );
  return h("div.column", { "data-run": name },
    h("h3", {}, t(`run.${name}`)),
    h("p.result", { lang: model.target_language }, text),
    h("div.figures", {},
      figure(t("similarity"), similarity.toFixed(4), "similarity"),
      attention && figure(t("leak"), percent(leak), "leak"),
    ),
    attention && scroller(h("div.shares", { role: "img", "aria-label": t("attention") }, columns)),
  );
}
