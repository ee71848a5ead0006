"use strict";

/**
 * A link to this page, to copy or share. Call `update` when what it holds has changed.
 * @param {string} published The page's address on the club's site, if it has one.
 * @param {() => string} hash What follows the #.
 * @param {string} words What is sent with it.
 */
function linkBox(published, hash, words) {
  const { make, button } = dom;
  const onDisk = location.protocol === "file:";
  const page = (onDisk && published) || location.href.split(/[?#]/)[0];
  const link = make("input", { type: "text", readonly: true });
  const said = make("p", { class: "note", role: "status" });

  function update() {
    link.value = `${page}#${hash()}`;
    said.textContent = onDisk && !published ? "This page is a file on your computer, so the link works only here." : "";
  }

  async function copy() {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      said.textContent = "Copied. Paste it into any message.";
    } catch {
      said.textContent = "The link is selected. Copy it from there.";
    }
  }

  function share() {
    navigator
      .share({ text: words, url: link.value })
      .catch((error) => (error.name === "AbortError" ? undefined : copy()));
  }

  update();
  const actions = make(
    "div",
    { class: "actions even" },
    button("Copy the link", copy),
    "share" in navigator && button("Share", share),
  );
  return { element: make("div", {}, make("label", { class: "field-label" }, "The link", link), actions, said), update };
}
