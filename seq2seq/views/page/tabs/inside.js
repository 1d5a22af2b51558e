// The Inside tab.

import { controls, hint, range } from "../../common/dom.js";
import { t } from "../../common/strings.js";
import { occlusionView } from "../../inside/occlusion.js";
import { statesView } from "../../inside/states.js";
import { choice, dropdown, panel } from "../controls.js";
import { feed } from "../feed.js";
import { model } from "../models.js";
import { aboutTranslation } from "../sentence.js";
import { state, update } from "../store.js";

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
  const request = () =>
    aboutTranslation("states", { side: state.side, layer: layer(), quantity: state.quantity });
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
      choice(t("quantity"), "quantity", { hidden: "hidden", reset: "reset", update: "update" }),
    ),
    feed(request, (record) => [
      hint(`${state.quantity}.hint`),
      isEncoder() && model().architecture.bidirectional && hint("two_directions"),
      statesView(record),
    ]),
  );
}
