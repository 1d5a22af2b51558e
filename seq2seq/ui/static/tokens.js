// Drawing tokens: shaded text, labels, notes, and tables with a column for each step.

const BANDS = [0.9, 0.6, 0.3, 0]; // the lowest probability of each shade

const band = (probability) => BANDS.findIndex((lowest) => probability >= lowest);

function tokenLabel(token) {
  if (/^<.+>$/.test(token)) return h("span.token.special", {}, token);
  const startsWord = token.startsWith("▁");
  return h(startsWord ? "span.token.starts-word" : "span.token", {}, startsWord ? token.slice(1) : token);
}

const plainToken = (token) => (token === "▁" ? "␣" : token.replace("▁", ""));

// The trace's text, exactly, with each token's span shaded and its probability under it.
function shadedText(trace) {
  const letters = [...trace.text]; // spans count code points
  const parts = [];
  let word = null;
  let place = 0;
  trace.steps.forEach((step, index) => {
    const [start, end] = step.span;
    if (start === end) return;
    if (start > place) parts.push(letters.slice(place, start).join(""));
    const text = letters.slice(start, end).join("");
    // A line may break between words, or anywhere in Chinese, but not between a word's tokens.
    if (start > place || !word || /\p{Script=Han}/u.test(text)) parts.push((word = h("span.word")));
    word.append(h(`span.shade.band-${band(step.probability)}`, {
      "data-step": index,
      "data-percent": Math.round(step.probability * 100),
      title: `${plainToken(step.token)}: ${percent(step.probability)}`,
    }, text));
    place = end;
  });
  return [parts, letters.slice(place).join("")];
}

function legend() {
  const labels = ["≥ 90%", "60–90%", "30–60%", "< 30%"];
  return h("p.legend", {}, t("legend"), labels.map((label, index) => h("span", {}, h(`i.band-${index}`), label)));
}

function noteList(notes) {
  const texts = notes.map(({ kind, detail }) =>
    t(`note.${kind}`, { detail: kind === "foreign" ? languageName(detail) : detail }),
  );
  return [...new Set(texts)].map((text) => h("p.note", {}, text));
}

// One table row. A position whose weight is 0 is hatched.
function stepRow(name, label, cells, weights) {
  return h("tr", { "data-row": name },
    h("th", { scope: "row" }, label),
    cells.map((cell, index) => h(weights[index] ? "td" : "td.padding", {}, cell)),
  );
}

// If the table is too wide, it opens on the place where the padding starts.
function stepTable(...groups) {
  const node = scroller(h("table.step-table", {}, groups.map((rows) => h("tbody", {}, rows))));
  requestAnimationFrame(() => {
    const padding = [...node.querySelectorAll("[data-row=labels] .padding")].slice(0, 2).at(-1);
    if (padding) node.scrollLeft = padding.offsetLeft + padding.offsetWidth - node.clientWidth;
  });
  return node;
}

const validLenLabel = (label, count) => [label, h("code", {}, `valid_len = ${count}`)];

// The rows that a LossRow fills, from the labels down.
function lossRows(row) {
  const numbers = (values, digits) => values.map((value) => fixed(value, digits));
  const line = (name, label, cells) => stepRow(name, label, cells, row.weights);
  return [
    line("labels", validLenLabel(t("row.labels"), row.valid_len), row.labels.map(tokenLabel)),
    line("unmasked", t("row.unmasked"), numbers(row.unmasked_loss, 2)),
    line("weights", t("row.weights"), row.weights),
    line("masked", t("row.masked"), numbers(row.masked_loss, 2)),
    row.gradient && line("gradient", t("row.gradient"), numbers(row.gradient, 3)),
  ];
}

// Rows are output tokens, columns are source tokens. `strength` maps a value to 0..1.
function matrix(columns, rows, values, strength, label) {
  const head = columns.map((token, column) => h("th", { scope: "col", "data-source": column }, tokenLabel(token)));
  const body = rows.map((token, row) =>
    h("tr", { "data-step": row },
      h("th", { scope: "row" }, tokenLabel(token)),
      values[row].map((value) => {
        // Whole percents, as cells with one style are drawn sooner.
        const level = Math.round(100 * Math.min(1, Math.max(0, strength(value))));
        return h(level > 60 ? "td.strong" : "td", { style: level > 0 && `--level:${level}%`, title: value.toFixed(4) }, level >= 8 && label(value));
      }),
    ),
  );
  return scroller(h("table.matrix", {}, h("thead", {}, h("tr", {}, h("td"), head)), h("tbody", {}, body)));
}
