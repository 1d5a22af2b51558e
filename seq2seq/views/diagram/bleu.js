// The book's BLEU, worked for one sentence.

import { h, range } from "../common/dom.js";
import { t } from "../common/strings.js";
import { LONGEST_NGRAM } from "./choices.js";
import { detail, switcher } from "./controls.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Choose } from "./choices.js" */
/** @import { WorkedBleu } from "./records.js" */

/** @type {(name: string, content: Child, working?: Child) => HTMLElement} */
const row = (name, content, working) =>
  h(
    "div.working",
    {},
    h("b", {}, name),
    h("div.grams", {}, content),
    h("span.formula", {}, working),
  );

/** @type {(worked: WorkedBleu, k: number | null, choose?: Choose, canType?: boolean) => Child} */
export function bleuView(
  { prediction, label, brevity_penalty, precisions, score },
  k,
  choose,
  canType,
) {
  const penalty = brevity_penalty.toFixed(3);
  const ngrams = precisions.map(({ n, matched, value }) =>
    row(
      t("diagram.bleu.grams", { n }),
      matched.map((found, start) =>
        h(
          found ? "span.gram.matched" : "span.gram",
          {},
          prediction.slice(start, start + n).join(" "),
        ),
      ),
      [
        "p",
        h("sub", {}, n),
        ` = ${matched.filter(Boolean).length} / ${matched.length} = ${value.toFixed(3)}`,
      ],
    ),
  );
  const product = precisions.map(({ n, value }) => [
    ` × ${value.toFixed(3)}`,
    h("sup", {}, `1/${2 ** n}`),
  ]);
  const sizes = new Map(range(LONGEST_NGRAM).map((index) => [index + 1, `k = ${index + 1}`]));
  return detail(
    "worked-bleu",
    [
      h("h3", {}, t("diagram.bleu.title")),
      choose && switcher("bleu.k", sizes, k ?? 0, (bleu) => choose({ bleu })),
    ],
    choose && (() => choose({ bleu: null })),
    h("p.hint", {}, t("diagram.bleu.hint"), canType && t("diagram.bleu.type")),
    row(
      t("diagram.bleu.prediction"),
      prediction.join(" "),
      t("diagram.bleu.length", { count: prediction.length }),
    ),
    row(
      t("diagram.bleu.label"),
      label.join(" "),
      t("diagram.bleu.length", { count: label.length }),
    ),
    ngrams,
    row(
      t("diagram.bleu.penalty"),
      h("span.hint", {}, t("diagram.bleu.penalty.hint")),
      `exp(min(0, 1 − ${label.length} / ${prediction.length})) = ${penalty}`,
    ),
    row(
      "BLEU",
      h("span.formula", {}, penalty, product),
      h("b.score", { "data-figure": "bleu" }, score.toFixed(3)),
    ),
  );
}
