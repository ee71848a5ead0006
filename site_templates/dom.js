"use strict";

/** Making elements. A string child is always text, never markup. */
const dom = (() => {
  /** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

  /** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
  function fill(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
      if (value || value === 0) element.setAttribute(name, value === true ? "" : String(value));
    }
    element.append(...children.filter((child) => child !== null && child !== undefined && child !== false));
    return element;
  }

  /**
   * @template {keyof HTMLElementTagNameMap} T
   * @param {T} tag
   * @param {Attributes} attributes
   * @param {Child[]} children
   */
  const make = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

  /** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
  const svg = (tag, attributes = {}, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

  /** @param {string} label @param {() => void} action @param {Attributes} attributes */
  function button(label, action, attributes = {}) {
    const made = make("button", { type: "button", ...attributes }, label);
    made.addEventListener("click", () => action());
    return made;
  }

  /**
   * An element that the page is built to have. It is an HTML one, unless its class is given.
   * @template {Element} [E=HTMLElement]
   * @param {ParentNode} within
   * @param {string} selector
   * @param {new () => E} [kind]
   * @returns {NoInfer<E>}
   */
  function find(within, selector, kind) {
    const found = within.querySelector(selector);
    if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page has no ${selector} of the right kind`);
    return /** @type {E} */ (found);
  }

  return { make, svg, button, find };
})();
