"use strict";

/** The What if page's addresses. People keep them, so version 1 must always be read as it is here. */
const whatIfLink = (() => {
  const VERSION = 1;
  const LONGEST = 8000;
  const ALTERED = "has been cut short or altered";

  /** @param {WhatIf.Run} run @param {Partial<WhatIf.Asked>} asked */
  function write({ source, version }, { changes = [], took, show, turn, runner }) {
    const fields = new URLSearchParams({ v: String(VERSION), ...source, ...(changes.length ? version : {}) });
    for (const change of changes) fields.append("change", `${change.turn}.${change.lane}.${change.order}`);
    if (took && changes.length) fields.append("took", `${took.turn}.${took.lane}`);
    if (show === "wrong") fields.append("show", show);
    if (turn) fields.append("turn", String(turn));
    if (runner) fields.append("runner", String(runner));
    if (changes.length) fields.append("check", raceCode.checksum(fields.toString()));
    return fields.toString();
  }

  /** @param {string} text @returns {WhatIf.Change} */
  function change(text) {
    const [, turn, lane, order = ""] = /^([a-z0-9 ]{1,12})\.([1-8])(?:\.(.+))?$/.exec(text) ?? [];
    if (!turn) throw new UnreadableRace(ALTERED);
    return { turn, lane: Number(lane), order };
  }

  /**
   * @param {string} pasted What follows the #. It is untrusted.
   * @returns {{ fields: URLSearchParams, asked: WhatIf.Asked }}
   */
  function read(pasted) {
    const text = raceCode.asSent(pasted);
    if (text.length > LONGEST) throw new UnreadableRace("is too long to be a what-if");
    const fields = new URLSearchParams(text);
    if (Number(fields.get("v")) > VERSION)
      throw new UnreadableRace("was made by a newer finishpost than this site has");
    const check = fields.get("check");
    fields.delete("check");
    const isWhatIf = check !== null || ["id", "change", "took"].some((name) => fields.has(name));
    if (isWhatIf && check !== raceCode.checksum(fields.toString())) throw new UnreadableRace(ALTERED);
    const took = fields.get("took");
    /** @param {string} name */
    const number = (name) => (/^\d{1,2}$/.test(fields.get(name) ?? "") ? Number(fields.get(name)) : 0);
    return {
      fields,
      asked: {
        changes: fields.getAll("change").map(change),
        took: took ? change(took) : null,
        show: fields.get("show") === "wrong" ? "wrong" : "what-if",
        turn: number("turn"),
        runner: number("runner"),
      },
    };
  }

  return { write, read };
})();
