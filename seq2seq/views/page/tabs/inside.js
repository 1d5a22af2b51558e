// The Inside tab.

import { controls, h, hint, range } from "../../common/dom.js";
import { t } from "../../common/strings.js";
import { occlusionView } from "../../inside/occlusion.js";
import { QUANTITIES, statesView } from "../../inside/states.js";
import { choice, dropdown, panel } from "../controls.js";
import { feed } from "../feed.js";
import { model } from "../models.js";
import { aboutTranslation } from "../sentence.js";
import { redraw, state, update } from "../store.js";

export const insideTab = () => [
  statesPanel(),
  panel(
    "occlusion",
    feed(() => aboutTranslation("occlusion"), occlusionView),
  ),
];

function statesPanel() {
  const isEncoder = () => state.side === "encoder";
  const layers = () => model().architecture[isEncoder() ? "encoder_layers" : "decoder_layers"];
  const layer = () => Math.min(state.layer, layers() - 1);
  const quantities = () => QUANTITIES[model().architecture.cell];
  const quantity = () => (quantities().includes(state.quantity) ? state.quantity : "hidden");
  /** @param {string[]} names */
  function quantityChoice(names) {
    const options = Object.fromEntries(names.map((name) => [name, `quantity.${name}`]));
    return names.length > 1 && choice(t("quantity"), "quantity", options, quantity);
  }
  const request = () =>
    aboutTranslation("states", { side: state.side, layer: layer(), quantity: quantity() });
  return panel(
    "states",
    controls(
      choice(t("side"), "side", { encoder: "encoder", decoder: "decoder" }),
      dropdown(
        t("layer"),
        "layer",
        () => range(layers()).map((index) => [index, index + 1]),
        layer,
        (value) => update({ layer: Number(value) }),
      ),
      redraw(h("div"), quantities, quantityChoice),
    ),
    feed(request, (record) => [
      hint(`quantity.${quantity()}.hint`),
      isEncoder() && model().architecture.bidirectional && hint("two_directions"),
      statesView(record),
    ]),
  );
}
