// What the server tells the page once, as it starts.

/** @typedef {{ name: string, languages: (string | null)[], bundled: boolean }} Offer */

export const setup = {
  /** @type {Offer[]} The host's model comes first. */
  models: [],
  ownerChose: false,
  apiAddress: "", // of the API's manual, if the page is to link to it
  /** @type {Record<string, number>} */
  limits: {},
  /** @type {import("../train/records.js").Catalogue} */
  playground: { tasks: [], knobs: {}, exercises: {} },
  /** @type {Record<string, Record<string, string>>} */
  strings: {},
  /** @type {(request: object) => Promise<unknown>} Gives the reply as JSON text. */
  send: async () => undefined,
};

export const browserLanguage = () => (navigator.language.startsWith("zh") ? "zh" : "en");
