// Controls, each bound to the state through `read` and `write`.

function textField(selector, attributes, read, write) {
  let composing = false; // an input method's unfinished keystrokes are not text yet
  const field = h(selector, {
    spellcheck: "false",
    ...attributes,
    oncompositionstart: () => (composing = true),
    oncompositionend: () => {
      composing = false;
      write(field.value);
    },
    oninput: (event) => event.isComposing || composing || write(field.value),
  });
  field.value = read();
  const sync = () => {
    if (!composing && field.value !== read()) field.value = read();
  };
  return Object.assign(field, { sync });
}

const boundText = (...parts) => follow(textField(...parts), (field) => field.sync());

// `show(value)` moves it without a request, for when the server has chosen the value.
function slider(label, name, min, max, read, write) {
  const output = h("output");
  const input = h("input", { type: "range", name, min, max, "aria-label": label, oninput: () => write(input.valueAsNumber) });
  const show = (value) => {
    if (value > input.max) input.max = value;
    if (value != null) output.value = input.value = value;
  };
  const node = h("label.control", {}, h("span", {}, label), input, output);
  return Object.assign(follow(node, () => show(read())), { show });
}

function toggle(label, name) {
  const input = h("input", { type: "checkbox", role: "switch", name, onchange: () => update({ [name]: input.checked }) });
  return h("label.control", {}, follow(input, () => (input.checked = state[name])), h("span", {}, label));
}

// `options` maps each value to its label.
function choice(label, name, options) {
  const buttons = Object.entries(options).map(([value, text]) =>
    follow(h("button", { onclick: () => update({ [name]: value }) }, text), (button) =>
      button.setAttribute("aria-pressed", state[name] === value),
    ),
  );
  return h("div.choice", { role: "group", "aria-label": label }, buttons);
}

// `options()` gives [value, label] pairs.
function dropdown(label, name, options, read, write) {
  const select = h("select", { name, "aria-label": label, onchange: () => write(select.value) });
  let listed;
  follow(select, () => {
    const current = options();
    if (JSON.stringify(current) !== listed) put(select, current.map(([value, text]) => h("option", { value }, text)));
    listed = JSON.stringify(current);
    select.value = read();
  });
  return h("label.control", {}, h("span", {}, label), select);
}

const modelOptions = (...more) => [...new Set([...SETUP.models, state.model, ...more])].map((name) => [name, name]);
const button = (label, onclick, attributes) => h("button.plain", { type: "button", onclick, ...attributes }, label);
const controls = (...children) => h("div.controls", {}, children);

// One question, folded or open. Its title and hint are the locale's `${id}` and `${id}.hint`.
function panel(id, ...children) {
  const node = h("details.panel", { id, open: state.open.includes(id) },
    h("summary", {}, h("h2", {}, t(id))),
    h("div.panel-body", {}, hint(`${id}.hint`), children),
  );
  node.addEventListener("toggle", () => {
    if (node.open === state.open.includes(id)) return;
    update({ open: node.open ? [...state.open, id] : state.open.filter((other) => other !== id) });
  });
  return node;
}
