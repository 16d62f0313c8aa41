// The page around the canvas: its cover, its address, and questions from scripts.

const element = (id) => document.getElementById(id);
let hasFailed = false;

export function showPlayground() {
  element("cover").hidden = !hasFailed;
  element("playground").focus();
}

/** Covers the page. Only the first explanation shows, because the later ones follow from it. */
export function explain(message, detail = "") {
  if (hasFailed) return;
  hasFailed = true;
  element("message").textContent = message;
  Object.assign(element("detail"), { textContent: detail, hidden: !detail });
  element("loading").hidden = true;
  element("cover").hidden = false;
}

export function showFailure(detail) {
  console.error(detail);
  explain("Photovore has stopped. Reload the page, and look in the gallery for your unsaved work.", detail);
}

element("playground").addEventListener("webglcontextlost", () => showFailure("The browser took the GPU away."));

let isLinkNew = true;
addEventListener("hashchange", () => (isLinkNew = true));

export function takeLink() {
  const link = isLinkNew && location.hash ? location.href : undefined;
  isLinkNew = false;
  return link;
}

/** The address must not lead to a scene that is no longer the one on screen. */
export function forgetLink() {
  if (!isLinkNew) history.replaceState(null, "", location.pathname + location.search);
}

let isWorkAtRisk = false;
export const setWorkAtRisk = (isAtRisk) => (isWorkAtRisk = isAtRisk);
addEventListener("beforeunload", (event) => isWorkAtRisk && event.preventDefault());

const askers = [];

/** Resolves after the next frame, with what is on it. docs/web.md lists the fields. */
export function inspect() {
  return new Promise((resolve) => askers.push(resolve));
}

export function isInspected() {
  return askers.length > 0;
}

export function report(json) {
  for (const resolve of askers.splice(0)) resolve(JSON.parse(json));
}
