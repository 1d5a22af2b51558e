// The Compare tab.

const compareTab = () => [sideBySidePanel(), judgePanel(), panel("card", feed(h("div"), () => ({ view: "card", model: state.model }), cardView))];

function sideBySidePanel() {
  const inMode = (mode, ...children) => showWhen(() => state.compare === mode, h("div", {}, children));
  const sentence = (name, read, write) => boundText("textarea.boxed", { name, rows: 2, "aria-label": t("source") }, read, write);
  const result = (name, read) => feed(h("div", { "data-result": name }), () => ({ view: "trace", drifting: state.drifting, ...read() }), comparedTrace);
  const modelColumn = (name) => h("div.column", {},
    dropdown(t("model"), name, () => modelOptions(state[name]), () => state[name], (value) => update({ [name]: value })),
    result(name, () => ({ model: state[name], text: state.longText })),
  );
  const textColumn = (name, read, write) => h("div.column", {}, sentence(name, read, write), result(name, () => ({ model: state.model, text: read() })));
  const otherText = () => state.otherText ?? model.examples[1]?.source ?? "";
  return panel("side-by-side",
    controls(choice(t("tab.compare"), "compare", { models: t("two_models"), sentences: t("two_sentences") }), toggle(t("drifting"), "drifting")),
    showWhen(() => state.drifting, hint("drifting.hint")),
    inMode("models",
      sentence("longText", () => state.longText, (longText) => update({ longText })),
      controls(button(t("use_mine"), () => update({ longText: currentText(), rightModel: state.model }))),
      h("div.columns", {}, modelColumn("leftModel"), modelColumn("rightModel")),
    ),
    inMode("sentences", h("div.columns", {},
      textColumn("text", currentText, setText),
      textColumn("otherText", otherText, (text) => update({ otherText: text })),
    )),
    legend(),
  );
}

const comparedTrace = (trace) => [h("p.translation", {}, shadedText(trace)), noteList(trace.notes)];

function judgePanel() {
  const yours = () => state.yours ?? model.examples.find(({ source }) => source === currentText())?.target ?? "";
  const field = (label, name, read, write) => h("label.field", {}, h("span.eyebrow", {}, t(label)), boundText("input", { name }, read, write));
  const request = () => ({ ...sentenceRequest("judge"), prefix: [], translation: yours() });
  return panel("judge",
    h("div.columns", {}, field("source", "judged", currentText, setText), field("yours", "yours", yours, (text) => update({ yours: text }))),
    showWhen(() => yours().trim(), feed(h("div"), request, (found) => {
      const { steps } = found.yours;
      const line = (name, label, cells) => stepRow(name, label, cells, steps.map(() => 1));
      const best = (step) => (step.alternatives[0].probability > step.probability ? tokenLabel(step.alternatives[0].token) : "✓");
      return [
        h("div.columns", {}, ["yours", "model"].map((side) => h("div.column", {}, h("h3", {}, t(`judge.${side}`)), comparedTrace(found[side])))),
        stepTable([
          line("labels", t("yours"), steps.map(({ token }) => tokenLabel(token))),
          line("probability", t("row.probability"), steps.map(({ probability }) => percent(probability))),
          line("loss", t("row.unmasked"), steps.map(({ loss }) => fixed(loss))),
          line("preferred", t("row.preferred"), steps.map(best)),
        ]),
        h("div.figures", {}, figure(t("mean_loss"), fixed(found.mean_loss, 4), "mean-loss"), figure(t("chrf"), fixed(found.chrf, 1), "chrf")),
      ];
    })),
  );
}

function cardView({ html, metrics }) {
  const series = ["train_loss", "valid_loss"]
    .map((name) => ({ name: t(name), points: metrics.curve.filter((point) => point[name] !== null).map((point) => [point.step, point[name]]) }))
    .filter(({ points }) => points.length);
  const card = h("div.model-card", { lang: "en" });
  card.innerHTML = html; // the server renders it with HTML, links and images turned off
  return [series.length > 0 && [h("h3", {}, t("curve")), lineChart(series, t("curve.steps"))], card];
}
