"use strict";

/** Each game's parts. A game's own scripts register them as they load, and shared scripts look them up by its slug. */
const games = (() => {
  /** @type {Map<string, Partial<GameParts>>} */
  const registered = new Map();

  /** @param {string} slug @param {Partial<GameParts>} parts */
  function register(slug, parts) {
    registered.set(slug, { ...registered.get(slug), ...parts });
  }

  /** A part that a game may do without. @template {keyof GameParts} Name @param {string} slug @param {Name} name */
  const optional = (slug, name) => registered.get(slug)?.[name];

  /** @template {keyof GameParts} Name @param {string} slug @param {Name} name */
  function part(slug, name) {
    const found = optional(slug, name);
    if (!found) throw new Error(`No script on this page has registered the part "${name}" of ${slug}`);
    return found;
  }

  /**
   * @param {string} id A race's `game`, which is one of a game's distances.
   * @throws {RangeError} If no game is run over it.
   */
  function slugOf(id) {
    const slug = [...registered.keys()].find((one) => optional(one, "rules")?.ids.includes(id));
    if (!slug) throw new RangeError(`there is no game ${id}`);
    return slug;
  }

  return { register, optional, part, slugOf };
})();
