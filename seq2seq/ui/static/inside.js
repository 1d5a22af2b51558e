// The Inside tab.

const insideTab = () => [
  panel("shapes", feed(h("div.diagram"), () => aboutTranslation("shapes"), shapeDiagram)),
  statesPanel(),
  panel("occlusion", feed(h("div"), () => aboutTranslation("occlusion"), occlusionMap)),
];

function shapeDiagram(calls) {
  const box = ({ stage, name, arguments: given, inputs, outputs }) => {
    const isLayer = !["permute", "repeat", "cat", "bmm", "softmax"].includes(name);
    return h(isLayer ? "li.call.layer" : "li.call", {},
      h("code", {}, given ? `${name}(${given})` : name),
      h("span.shapes", {}, inputs.map(shapeText).join(" "), " → ", h("b", {}, outputs.map(shapeText).join(" "))),
      isLayer && h("small", {}, t(`call.${stage}.${name}`)),
    );
  };
  const column = (stage) => {
    const own = calls.filter((call) => call.stage === stage);
    return h("section", { "data-stage": stage }, h("h3", {}, t(`stage.${stage}`)), hint(`stage.${stage}.hint`), h("ol", {}, own.map(box)));
  };
  return [h("div", {}, column("encoder"), column("state")), column("decoder")];
}

function statesPanel() {
  const layers = () => model.architecture[`${state.side}_layers`];
  const layer = () => Math.min(state.layer, layers() - 1);
  const request = () => aboutTranslation("states", { side: state.side, layer: layer(), quantity: state.quantity });
  const labelled = (...names) => Object.fromEntries(names.map((name) => [name, t(name)]));
  return panel("states",
    controls(
      choice(t("side"), "side", labelled("encoder", "decoder")),
      dropdown(t("layer"), "layer", () => range(layers()).map((index) => [index, index + 1]), layer, (value) => update({ layer: Number(value) })),
      choice(t("quantity"), "quantity", labelled("hidden", "reset", "update")),
    ),
    feed(h("div"), request, (view, { side, quantity }) => [
      hint(`${quantity}.hint`),
      side === "encoder" && model.architecture.bidirectional && hint("two_directions"),
      unitMap(view),
      h("h3", {}, t("path")),
      hint("path.hint", { share: percent(view.path.explained, 0) }),
      pathChart(view.path.points, view.tokens),
    ]),
  );
}

// A row for each step and a pixel for each unit.
function unitMap({ tokens, thousandths, means }) {
  const [positive, negative] = [[13, 148, 136], [234, 108, 22]];
  const readout = h("p.hint.readout", {}, t("units.hint"));
  const rows = thousandths.map((values, step) => {
    const canvas = h("canvas", { width: values.length, height: 1, onpointermove: (event) => {
      const unit = Math.min(values.length - 1, Math.max(0, Math.floor((event.offsetX / canvas.clientWidth) * values.length)));
      put(readout, t("unit", { token: plainToken(tokens[step]), unit, value: (values[unit] / 1000).toFixed(3) }));
    } });
    const pixels = values.flatMap((value) => [...(value < 0 ? negative : positive), Math.abs(value) * 0.255]);
    canvas.getContext("2d").putImageData(new ImageData(Uint8ClampedArray.from(pixels), values.length), 0, 0);
    return h("tr", {}, h("th", { scope: "row" }, tokenLabel(tokens[step])), h("td", {}, canvas), h("td.mean", {}, means[step].toFixed(2)));
  });
  const head = h("tr", {}, h("td"), h("th", {}, t("units", { count: thousandths[0].length })), h("th", {}, t("mean_size")));
  return [h("table.units", {}, head, rows), readout];
}

function occlusionMap({ source_tokens, target_tokens, loss_increase }) {
  const largest = Math.max(1, ...loss_increase.map((row) => Math.max(...row)));
  return matrix(source_tokens, target_tokens, loss_increase, (rise) => rise / largest, (rise) => rise.toFixed(1));
}
