// The header, the tabs, and starting up.

const root = element.querySelector(".lens");
const TABS = ["translate", "masks", "inside", "compare"];
let modelRequests = 0;

// The page keeps the model it has unless the new one loads.
async function chooseModel(name, status) {
  const own = ++modelRequests;
  const picker = root.querySelector("select[name=model]");
  picker.setAttribute("aria-busy", "true");
  const reply = await ask({ view: "model", model: name }, (progress) => put(status, loadingView(progress)));
  if (own !== modelRequests) return;
  picker.removeAttribute("aria-busy");
  if (reply.error) {
    put(status, errorView(reply));
    return update({});
  }
  const typed = !model.examples.some(({ source }) => source === currentText());
  const keep = typed && reply.result.source_language === model.source_language;
  model = reply.result;
  Object.assign(state, { model: name, text: keep ? state.text : null, sentence: null, forced: [], beam: null, pairs: null, otherText: null, yours: null });
  mount("select[name=model]");
}

function header(status) {
  const hubId = h("input", { name: "hub", placeholder: "user/repo", "aria-label": t("hub.label"), required: true, maxlength: 200 });
  const form = h("form.hub", { hidden: true, onsubmit: (event) => {
    event.preventDefault();
    chooseModel(hubId.value.trim(), status);
  } }, hint("hub.hint"), hubId, button(t("hub.load"), null, { type: "submit" }));
  const hub = button(t("hub"), () => {
    form.hidden = !form.hidden;
    hub.setAttribute("aria-expanded", !form.hidden);
    hubId.focus();
  }, { "aria-expanded": "false" });
  const copy = button(t("copy_link"), async () => {
    history.replaceState(null, "", link());
    const copied = await navigator.clipboard?.writeText(link()).then(() => true, () => false);
    if (!copied) return prompt(t("copy_link"), link());
    put(copy, t("copied"));
    setTimeout(() => put(copy, t("copy_link")), 1500);
  });
  const switchLanguage = () => {
    state.language = language() === "zh" ? "en" : "zh";
    mount("#language");
  };
  return [
    h("header", {},
      h("div", {}, h("h1", {}, "Seq2Seq ", h("span", {}, "Lens")), h("p.hint", {}, t("tagline"))),
      controls(
        dropdown(t("model"), "model", modelOptions, () => state.model, (name) => chooseModel(name, status)),
        hub, copy,
        button(language() === "zh" ? "English" : "中文", switchLanguage, { id: "language" }),
        button("◐", () => document.body.classList.toggle("dark"), { "aria-label": t("theme"), title: t("theme") }),
      ),
    ),
    form,
  ];
}

function tabBar() {
  const tabs = TABS.map((name, index) => follow(h("button", {
    role: "tab",
    "aria-controls": `tab-${name}`,
    onclick: () => update({ tab: name }),
    onkeydown: ({ key }) => {
      const move = { ArrowRight: 1, ArrowLeft: -1 }[key];
      const next = move && tabs.at((index + move) % tabs.length);
      next?.focus();
      next?.click();
    },
  }, t(`tab.${name}`)), (tab) => tab.setAttribute("aria-selected", state.tab === name)));
  return h("nav", { role: "tablist" }, tabs);
}

function mount(focus, notice) {
  watchers = [];
  root.lang = language() === "zh" ? "zh-CN" : "en";
  const status = h("div", { id: "status" }, notice);
  const { card, tab } = translator();
  const contents = { translate: tab, masks: masksTab(), inside: insideTab(), compare: compareTab() };
  const { architecture, parameters } = model;
  put(root,
    header(status), status, tabBar(),
    showWhen(() => state.tab !== "compare", h("div", { id: "sentence-area" }, card)),
    TABS.map((name) => showWhen(() => state.tab === name, h("div", { id: `tab-${name}`, role: "tabpanel", "aria-label": t(`tab.${name}`) }, contents[name]))),
    h("p.hint.colophon", {}, t(architecture.attention ? "about.attention" : "about.classic", { name: state.model, millions: fixed(parameters / 1e6, parameters < 1e6 ? 2 : 1) })),
  );
  update({});
  if (focus) root.querySelector(focus).focus();
}

async function start() {
  const describe = (name) => ask({ view: "model", model: name }, (progress) => put(root, loadingView(progress)));
  let reply = await describe(state.model);
  let notice;
  if (reply.error && !PASSING_TROUBLE.includes(reply.kind)) { // a link to a model that has gone
    notice = errorView(reply);
    Object.assign(state, { model: DEFAULTS.model, forced: [] });
    reply = await describe(state.model);
  }
  if (reply.error) {
    put(root, errorView(reply));
    return setTimeout(start, RETRY_MS);
  }
  model = reply.result;
  try {
    if (!TABS.includes(state.tab)) state.tab = DEFAULTS.tab;
    mount(null, notice);
  } catch (error) { // a link edited into nonsense
    console.warn(error);
    Object.assign(state, DEFAULTS, { model: state.model });
    mount();
  }
}

for (const type of ["pointerover", "focusin"]) root.addEventListener(type, lightRelatives);
addEventListener("hashchange", () => {
  Object.assign(state, DEFAULTS, readLink());
  start();
});
start();
