"use strict";
// Opening a draft ticks it off. One that is too long for a link goes by the clipboard.

/** @param {HTMLAnchorElement} link @param {Element} draft */
async function openDraft(link, draft) {
  if ("paste" in link.dataset) await navigator.clipboard.writeText(draft.querySelector("pre")?.textContent ?? "");
  const tick = draft.querySelector("form.tick");
  if (!(tick instanceof HTMLFormElement)) return;
  const answer = await fetch(tick.action, { method: "POST", body: new FormData(tick), redirect: "manual" });
  if (answer.type === "opaqueredirect") draft.classList.add("done");
}

for (const draft of document.querySelectorAll(".draft")) {
  const link = draft.querySelector("a");
  link?.addEventListener("click", () => openDraft(link, draft));
}
