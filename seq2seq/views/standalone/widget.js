// The notebook's side of `seq2seq.show`: a frame for the page, and its line to the kernel.
// anywidget loads this file by itself, so it can import nothing.

export default {
  /** @param {{ model: any, el: HTMLElement }} widget */
  render({ model, el }) {
    /** @type {Map<string, (reply: string) => void>} */
    const waiting = new Map();
    /** @param {{ id: string, reply: string }} message */
    function receive({ id, reply }) {
      waiting.get(id)?.(reply);
      waiting.delete(id);
    }
    /** @param {object} request */
    function ask(request) {
      const id = String(Math.random()); // each view of one widget hears every reply
      model.send({ id, request });
      return new Promise((resolve) => waiting.set(id, resolve));
    }
    const frame = document.createElement("iframe");
    Object.assign(frame, { ask, title: "Seq2Seq Lens", srcdoc: model.get("html") });
    frame.style.cssText = `display:block;width:100%;height:${model.get("height")}px;border:0`;
    el.append(frame);
    model.on("msg:custom", receive);
    return () => model.off("msg:custom", receive);
  },
};
