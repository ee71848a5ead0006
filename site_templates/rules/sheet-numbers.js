"use strict";

/** The numbers on a game's sheet, which a variant changes. The build registers each game's as its `sheet`. */
const sheetNumbers = (() => {
  /** @param {number} value */
  const thousandths = (value) => Math.round(value * 1000);

  /** @param {string} slug @param {NumberValues} changed @returns {NumberValues} Every one of the game's. */
  const values = (slug, changed) =>
    Object.fromEntries(
      Object.entries(games.part(slug, "sheet")).map(([name, number]) => [name, changed[name] ?? number.default]),
    );

  /** @param {SheetNumber} number @param {unknown} value */
  const allows = ({ least, most, step }, value) =>
    typeof value === "number" &&
    value >= least &&
    value <= most &&
    thousandths(value) / 1000 === value &&
    thousandths(value) % thousandths(step ?? 1) === 0;

  /**
   * @param {string} slug @param {NumberValues} given
   * @returns {NumberValues} Those that are not the sheet's, in its order.
   * @throws {RangeError} If one is unknown, is out of its range, is too fine or contradicts another.
   */
  function changed(slug, given) {
    const sheet = games.part(slug, "sheet");
    for (const [name, value] of Object.entries(given)) {
      if (!Object.hasOwn(sheet, name)) throw new RangeError(`there is no number ${name}`);
      const { least, most, step } = sheet[name];
      if (!allows(sheet[name], value)) {
        throw new RangeError(`${name} is from ${least} to ${most}, in steps of ${step ?? 1}, and cannot be ${value}`);
      }
    }
    const all = values(slug, given);
    for (const [name, { above }] of Object.entries(sheet)) {
      if (above && (all[name] - all[above.name] < above.least || all[name] - all[above.name] > above.most)) {
        throw new RangeError(`${name} must be ${above.least} to ${above.most} above ${above.name}`);
      }
    }
    return Object.fromEntries(Object.entries(all).filter(([name, value]) => value !== sheet[name].default));
  }

  /** How a game differs from its sheet, a line for each number. @param {Game} game */
  const differences = (game) =>
    Object.entries(game.changed).map(([name, value]) => {
      const number = games.part(game.slug, "sheet")[name];
      return `${number.what}: ${value}, in place of ${number.default}.`;
    });

  return { values, changed, differences };
})();
