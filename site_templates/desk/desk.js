"use strict";
// The desk works without this. It adds a sign that work is under way, and a few conveniences.

const busy = document.querySelector("#busy");
let waiting;

function working() {
  clearTimeout(waiting);
  waiting = setTimeout(() => (busy.textContent = "Working on it…"), 300);
}

addEventListener("submit", ({ submitter }) => submitter?.matches("[data-download]") || working());
addEventListener("pageshow", () => {
  clearTimeout(waiting);
  busy.textContent = "";
});

addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (button) {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    button.textContent = "Copied";
  } else if (event.target.closest('a[href^="/"]:not([target], [download])') && !event.ctrlKey && !event.metaKey) {
    working();
  }
});

addEventListener("input", ({ target }) => {
  for (const other of document.querySelectorAll(`[data-instead="${target.dataset.instead}"]`)) {
    if (other.name === target.name) continue;
    if (other.type === "radio" || other.type === "checkbox") other.checked = false;
    else other.value = "";
  }
});

const zone = document.querySelector("#field-own_zone");
if (zone && !zone.value) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

document.querySelector("[aria-invalid], [data-focus]")?.focus();
