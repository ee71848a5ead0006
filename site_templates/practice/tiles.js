"use strict";

/** Things to tap. Each is a label round a real input, so the keyboard and screen readers need nothing more. */
const tiles = (() => {
  /**
   * One that is `barred` can still be tapped, to learn why it cannot be played.
   * @param {{ name: string, value: string, type?: string, look?: string, label?: string, barred?: boolean }} tile
   * @param {Child[]} face
   */
  function tile({ name, value, type = "radio", look = "tile", label, barred }, ...face) {
    const input = dom.make("input", { type, name, value, "aria-label": label });
    return dom.make(
      "label",
      { class: barred ? `${look} barred` : look },
      input,
      dom.make("span", { class: "face" }, ...face),
    );
  }

  /** @param {string} legend @param {string} look @param {Child[]} items */
  const group = (legend, look, items) =>
    dom.make("fieldset", { class: look }, dom.make("legend", {}, legend), ...items);

  /** @param {ParentNode} within @returns {HTMLInputElement[]} */
  const inputs = (within) => [...within.querySelectorAll("input")];
  /** @param {ParentNode} within */
  const checked = (within) => inputs(within).flatMap((input) => (input.checked ? [input.value] : []));

  /** @param {ParentNode} within @param {(string | null)[]} values */
  function check(within, values) {
    for (const input of inputs(within)) input.checked = values.includes(input.value);
  }

  return { tile, group, checked, check };
})();
