// An embed's side of the messages that it exchanges with its parent page. docs/embedding.md lists them.

/**
 * A request to run, in the form that package shell reads, and the two ways to answer it.
 * @typedef {object} Letter
 * @property {Blob} scenario
 * @property {string} seed
 * @property {string} options
 * @property {(result: Uint8Array) => void} answer
 * @property {(message: string) => void} fail
 */

/** The requests that the interface has not yet taken; an "inbox" event tells of a new one. @type {Letter[]} */
export const inbox = [];

/** @param {MessageEvent} event */
function receive({ data, origin }) {
  const { id, scenario, seed, scheduler, options, trace, time } = data;
  /** @param {object} message */
  const reply = (message) => parent.postMessage(id === undefined ? message : { ...message, id }, origin === "null" ? "*" : origin);
  /** @param {string} message */
  const fail = (message) => reply({ type: "error", message });
  try {
    const isFile = typeof scenario === "string" || scenario instanceof Blob;
    inbox.push({
      scenario: new Blob([isFile ? scenario : (JSON.stringify(scenario) ?? "")]),
      seed: String(seed ?? ""),
      options: JSON.stringify({ scheduler, options, trace, time }),
      answer: (result) => reply({ type: "result", result: JSON.parse(new TextDecoder().decode(result)) }),
      fail,
    });
    dispatchEvent(new Event("inbox"));
  } catch (error) {
    fail(`the message cannot be written as JSON: ${error}`);
  }
}

/** Starts to listen, and resolves once the embed is seen or spoken to: until then it should do no work. */
export function wanted() {
  return new Promise((resolve) => {
    new IntersectionObserver((entries) => {
      const inSight = entries.at(-1)?.isIntersecting;
      document.documentElement.toggleAttribute("data-unseen", !inSight);
      dispatchEvent(new Event("sight"));
      if (inSight) resolve(null);
    }).observe(document.body);

    addEventListener("message", (event) => {
      if (event.source !== parent || event.data?.type !== "run") return;
      receive(event);
      resolve(null);
    });
    parent.postMessage({ type: "ready" }, "*");

    const tellHeight = () => parent.postMessage({ type: "height", height: Math.ceil(document.body.getBoundingClientRect().height) }, "*");
    new ResizeObserver(tellHeight).observe(document.body);
  });
}
