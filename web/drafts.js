// Unsaved work, in local storage. A browser may forbid that storage, and then there are no drafts.

const TEXT = "photovore/draft/";
const TIME = "photovore/draft-time/";
const VISITED = "photovore/visited";

function orElse(fallback, read) {
  try {
    return read();
  } catch {
    return fallback;
  }
}

export const hasDraft = (id) => orElse(false, () => TEXT + id in localStorage);
export const draftText = (id) => orElse(null, () => localStorage.getItem(TEXT + id));
export const draftAgeMs = (id) => Date.now() - orElse(0, () => Number(localStorage.getItem(TIME + id)));

export function draftIds() {
  const keys = orElse([], () => Object.keys(localStorage)).filter((key) => key.startsWith(TEXT));
  return keys.map((key) => key.slice(TEXT.length)).sort((a, b) => draftAgeMs(a) - draftAgeMs(b));
}

/** With no text, it deletes the draft. It throws if the storage is full or forbidden. */
export function keepDraft(id, text) {
  if (text === undefined) {
    localStorage.removeItem(TEXT + id);
    localStorage.removeItem(TIME + id);
  } else {
    localStorage.setItem(TEXT + id, text);
    orElse(null, () => localStorage.setItem(TIME + id, Date.now()));
  }
}

let ownId;
/** Says which draft this tab is using, if any. */
export const useDraft = (id) => (ownId = id);

// Another tab has restored or discarded it. A hidden tab gets no frames, so the program wouldn't write it again.
addEventListener("storage", ({ key, oldValue, newValue }) => {
  if (key === TEXT + ownId && newValue === null && !hasDraft(ownId)) orElse(null, () => keepDraft(ownId, oldValue));
});

export function isFirstRun() {
  return orElse(true, () => {
    const isFirst = !localStorage.getItem(VISITED);
    localStorage.setItem(VISITED, "yes");
    return isFirst;
  });
}
