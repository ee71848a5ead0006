"use strict";

/**
 * A link to this page, to copy or share. Call `update` when what it holds has changed.
 * @param {string} published The page's address on the club's site, if it has one.
 * @param {() => string} hash What follows the #.
 * @param {string} words What is sent with it.
 * @param {{ withWords?: boolean }} [options] Whether the words are shown and copied too.
 */
function linkBox(published, hash, words, { withWords = false } = {}) {
  const { make, button } = dom;
  const onDisk = location.protocol === "file:";
  const page = (onDisk && published) || location.href.split(/[?#]/)[0];
  const noun = withWords ? "message" : "link";
  const box = withWords
    ? make("textarea", { readonly: true, rows: words.split("\n").length + 3 })
    : make("input", { type: "text", readonly: true });
  const said = make("p", { class: "note", role: "status" });

  function update() {
    box.value = `${withWords ? `${words}\n` : ""}${page}#${hash()}`;
    said.textContent = "";
  }

  async function copy() {
    said.textContent = await copyFrom(box, noun);
  }

  /** By the device's own way of sharing, if it has one. */
  function send() {
    if (!navigator.share) return copy();
    return navigator
      .share(withWords ? { text: box.value } : { text: words, url: box.value })
      .catch((error) => (error.name === "AbortError" ? undefined : copy()));
  }

  update();
  const local = "This page is a file on your computer, so the link works only here.";
  const actions = [button(`Copy the ${noun}`, copy), "share" in navigator && button("Share", send)];
  const element = make(
    "div",
    {},
    make("label", { class: "field-label" }, `The ${noun}`, box),
    onDisk && !published && make("p", { class: "note" }, local),
    make("div", { class: "actions even" }, ...actions),
    said,
  );
  return { element, said, update, send };
}

/**
 * Copy what a box holds, or else select it, and say which.
 * @param {HTMLInputElement | HTMLTextAreaElement} box @param {string} noun
 */
async function copyFrom(box, noun) {
  try {
    await navigator.clipboard.writeText(box.value);
    return `The ${noun} is copied. Paste it into any chat.`;
  } catch {
    box.focus();
    box.select();
    return `The ${noun} is selected. Copy it from there.`;
  }
}
