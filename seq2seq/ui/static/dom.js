// Building elements. A string child always becomes a text node, so typed text is never markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  return put(node, children);
}

function put(node, ...children) {
  const shown = children.flat(Infinity).filter((child) => child != null && child !== false);
  node.replaceChildren(...shown);
  return node;
}

// h("p.note.wide", {title: "…"}, "text", child, [more])
function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = fill(document.createElement(tag), attributes, children);
  node.classList.add(...classes);
  return node;
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const range = (count) => Array.from({ length: count }, (_, index) => index);
const percent = (share, digits = 1) => `${(share * 100).toFixed(digits)}%`;
const fixed = (value, digits = 2) => (value === 0 ? "0" : value.toFixed(digits));
const shapeText = (shape) => `(${shape.join(", ")})`;

// Wide content scrolls by itself, and the keyboard can reach it.
const scroller = (...children) => h("div.scroller", { tabindex: 0 }, children);
const hint = (key, values) => h("p.hint", {}, t(key, values));
const figure = (label, value, name) =>
  h("div.figure", {}, h("span", {}, label), h("b", { "data-figure": name }, value));
