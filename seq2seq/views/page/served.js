// The page without Gradio's front end: this does the little that it would have done.

import { start as startPage } from "./main.js";

/** @import { setup } from "./setup.js" */

/**
 * @param {HTMLElement} root
 * @param {typeof setup & { component: number }} given `component` has the server function.
 */
export function start(root, { component, ...given }) {
  const theme = new URLSearchParams(location.search).get("__theme");
  const prefersDark = theme !== "light" && matchMedia("(prefers-color-scheme: dark)").matches;
  document.body.classList.toggle("dark", theme === "dark" || prefersDark);
  parent.postMessage({ type: "SET_SCROLLING", enabled: true }, "*"); // to a Space's frame

  const folder = location.origin + location.pathname.replace(/\/?$/, "/");
  /** @param {object} data */
  async function send(data) {
    const call = { data, component_id: component, fn_name: "ask", session_hash: "page" };
    const response = await fetch(`${folder}gradio_api/component_server/`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(call),
    });
    return response.ok ? response.json() : undefined;
  }
  startPage(root, { ...given, send, apiAddress: `${folder}?view=manual` });
}
