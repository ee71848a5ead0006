"use strict";
// The sheet works without this. It ticks a hand that is chosen from the list, and keeps press as it would be printed.

/** @param {HTMLSelectElement} list */
function tickTheFirst(list) {
  const count = Number(list.value);
  const boxes = list.closest(".choice")?.querySelectorAll('[name^="picks-"]') ?? [];
  if (!boxes.length || !count) return;
  boxes.forEach((box, place) => {
    if (box instanceof HTMLInputElement) box.checked = place < count;
  });
  list.value = "";
}

/** @param {HTMLTextAreaElement} box */
async function showAsPrinted(box) {
  const typed = box.value;
  const token = document.querySelector("[name=csrf_token]")?.getAttribute("value") ?? "";
  const answer = await fetch("/tray/press", { method: "POST", body: new URLSearchParams({ csrf_token: token, typed }) });
  const printed = await answer.text();
  if (!answer.ok || box.value !== typed) return;
  let shown = box.closest(".piece")?.querySelector(".said") ?? box.parentElement?.querySelector(".said");
  if (!shown) {
    shown = Object.assign(document.createElement("blockquote"), { className: "said" });
    box.after(shown);
  }
  shown.innerHTML = printed; // The desk has cleaned it, as it does for the site.
}

addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement) tickTheFirst(target);
});

addEventListener("input", ({ target }) => {
  if (target instanceof HTMLTextAreaElement && /^(piece|press)-/.test(target.name)) showAsPrinted(target);
});

// Enter in a box would take the whole sheet, read or not.
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
});

// Words that are selected in a message go into its open box for new press, unless the GM has typed there.
addEventListener("mouseup", ({ target }) => {
  const letter = target instanceof Element ? target.closest(".message")?.closest(".letter") : null;
  const words = String(getSelection()).trim();
  const box = letter?.querySelector('details[open] textarea[name^="press-"]');
  if (!words || !(box instanceof HTMLTextAreaElement) || box.value !== (box.dataset.selected ?? "")) return;
  box.value = box.dataset.selected = words;
  showAsPrinted(box);
});
