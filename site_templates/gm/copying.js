"use strict";

/**
 * Copies an element's text or, where the browser refuses, selects it.
 * @param {HTMLElement} element
 * @param {HTMLElement} status Where to say which of the two was done.
 */
async function copyTextOf(element, status) {
  try {
    await navigator.clipboard.writeText(element.textContent ?? "");
    status.textContent = "Copied.";
  } catch {
    element.closest("details")?.setAttribute("open", "");
    getSelection()?.selectAllChildren(element);
    element.scrollIntoView({ block: "nearest" });
    status.textContent = "This browser would not copy it. It is selected, so copy it from there.";
  }
}
