// The beam search: a column for each step, with its candidates from best to worst.

function searchTree(branches) {
  const [columnWidth, rowHeight, boxWidth, boxHeight] = [158, 34, 128, 26];
  const filled = [];
  const places = branches.map(({ step }) => {
    filled[step] = (filled[step] ?? 0) + 1;
    return { x: 2 + step * columnWidth, y: 2 + (filled[step] - 1) * rowHeight };
  });
  const edges = branches.map(({ parent, fate }, index) => {
    if (parent === null) return null;
    const [from, to] = [places[parent], places[index]];
    const [x1, y1, x2, y2] = [from.x + boxWidth, from.y + boxHeight / 2, to.x, to.y + boxHeight / 2];
    return svg("path", { class: fate, d: `M${x1},${y1} C${x2},${y1} ${x1},${y2} ${x2},${y2}` });
  });
  const boxes = branches.map(({ token, fate, log_probability, score }, index) =>
    svg("g", { class: fate, transform: `translate(${places[index].x},${places[index].y})` },
      svg("title", {}, t("tree.node", { token: plainToken(token), total: fixed(log_probability, 3), score: fixed(score, 3) })),
      svg("rect", { width: boxWidth, height: boxHeight, rx: 6 }),
      svg("text", { class: "label", x: 8, y: 17 }, [...plainToken(token)].slice(0, 11).join("")),
      svg("text", { x: boxWidth - 6, y: 17, "text-anchor": "end" }, fixed(log_probability)),
    ),
  );
  const size = { width: filled.length * columnWidth, height: Math.max(...filled) * rowHeight };
  return [
    h("p.legend", {}, ["chosen", "kept", "pruned"].map((fate) => h("span", {}, h(`i.${fate}`), t(`tree.${fate}`)))),
    scroller(svg("svg", { class: "tree", role: "img", "aria-label": t("tree"), ...size }, edges, boxes)),
  ];
}
