"use strict";

/** A link or a stored race that cannot be used. Its message is for the player. */
class UnreadableRace extends Error {}

/**
 * A practice race as text, for a link and for storage. A variant's is version 2, and any other's is version 1. People
 * keep links, so both must always be read as they are here. Whatever is read is untrusted.
 */
const raceCode = (() => {
  const NEWEST = 2;
  const LONGEST = 8000;
  const LONGEST_NAME = 20;
  const RUNNERS = 8;
  const LEVELS = ["npc", "club", "champion"];

  /** One line of visible text. @param {string} typed */
  function tidyName(typed, longest = LONGEST_NAME) {
    const visible = typed.replace(/\s+/g, " ").replace(/[\p{Cc}\p{Cs}\p{Co}\u202a-\u202e\u2066-\u2069]/gu, "");
    return [...visible.trim()].slice(0, longest).join("").trim();
  }

  /** A variant's own tactics are t0, t1 and so on. @param {string} game @param {Variant} [variant] */
  function spelling(game, variant) {
    const own = games.part(games.slugOf(game), "shortOrders");
    const proposed = variant?.tactics.map(({ name }) => name) ?? [];
    return {
      /** @param {Order} order */
      shorten: (order) => (proposed.includes(order) ? `t${proposed.indexOf(order)}` : own.shorten(order)),
      /** @param {string} short @param {number} index */
      lengthen: (short, index) => proposed.find((_, at) => short === `t${at}`) ?? own.lengthen(short, index),
    };
  }

  /**
   * FNV-1a. It catches a link that was cut or mistyped. It is no seal: anyone may make up a race.
   * @param {string} text
   */
  function checksum(text) {
    let hash = 0x811c9dc5;
    for (const character of text) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
    return (hash >>> 0).toString(36);
  }

  /** @param {PracticeRace} race @returns {RaceScript} */
  const script = ({ game, rulings, variant, turns }) => ({
    game,
    rulings,
    ...(variant && practiceVariant.terms(game, variant)),
    runners: RUNNERS,
    turns: turns.map((orders) => ({ orders })),
  });

  /** @param {PracticeRace} race */
  function isOver(race) {
    const { game, race: now } = rules.replay(script(race));
    return game.toMove(now).length === 0;
  }

  /** It stays the same from a race's start to its finish. @param {PracticeRace} race */
  const idOf = (race) => checksum(write({ ...race, turns: [], given: {}, beat: null }));

  /** @param {string} text */
  const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));

  /**
   * What follows a link's #, without the words or punctuation that a message may leave stuck to its end.
   * @param {string} text
   */
  function asSent(text) {
    const checked = /^.*?&check=[0-9a-z]+(?![0-9a-z&])/.exec(text);
    if (checked) return checked[0];
    const [firstWord] = text.split(/\s|%(?:20|09|0A|0D|C2%A0)/i);
    return firstWord.replace(/(?:[.,;:!?)\]'">*]|%22|%3E|%E2%80%(?:99|9D|A6)){1,6}$/i, "");
  }

  /** @param {PracticeRace} race */
  function write({ game, rulings, level, seed, people, turns, given, beat, day, variant }) {
    const { shorten } = spelling(game, variant);
    /** @param {Orders} orders */
    const turn = (orders) =>
      rules
        .lanes(RUNNERS)
        .map((lane) => (lane in orders ? shorten(orders[lane]) : ""))
        .join(".");
    const fields = new URLSearchParams({ v: variant ? "2" : "1", game, level, seed: String(seed) });
    for (const [name, value] of variant ? practiceVariant.fields(game, variant) : []) fields.append(name, value);
    for (const [name, value] of Object.entries(rulings)) fields.append("ruling", `${name}.${value}`);
    for (const [lane, name] of Object.entries(people)) fields.append("lane", `${lane}${name}`);
    fields.append("turns", turns.map(turn).join("-"));
    if (Object.keys(given).length) fields.append("given", turn(given));
    if (beat) fields.append("beat", `${beat.place}${beat.name}`);
    if (beat?.time) fields.append("time", String(beat.time));
    if (day) fields.append("day", day);
    fields.append("check", checksum(fields.toString()));
    return fields.toString();
  }

  /** @param {string} text @returns {PracticeRace} */
  function read(text) {
    if (text.length > LONGEST) throw new UnreadableRace("is too long to be a race");
    const fields = new URLSearchParams(text);
    if (Number(fields.get("v")) > NEWEST) throw new UnreadableRace("was made by a newer finishpost than this site has");
    const check = fields.get("check");
    fields.delete("check");
    if (check !== checksum(fields.toString())) throw new UnreadableRace("has been cut short or altered");
    try {
      const race = raceIn(fields);
      const isWellFormed = /^[12]$/.test(fields.get("v") ?? "") && /^\d{1,9}$/.test(fields.get("seed") ?? "");
      if (isWellFormed && couldBeRun(race)) return race;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
    throw new UnreadableRace("holds a race that could not have been run");
  }

  /** @param {URLSearchParams} fields @returns {PracticeRace} @throws {RangeError} */
  function raceIn(fields) {
    const field = (/** @type {string} */ name) => fields.get(name) ?? "";
    const game = field("game");
    const variant = field("v") === "2" ? practiceVariant.read(game, fields) : undefined;
    const { lengthen } = spelling(game, variant);
    /** @param {string} turn @param {number} index @returns {Orders} */
    const orders = (turn, index) =>
      Object.fromEntries(turn.split(".").flatMap((short, at) => (short ? [[at + 1, lengthen(short, index)]] : [])));
    const turns = field("turns") ? field("turns").split("-").map(orders) : [];
    return {
      game,
      rulings: Object.fromEntries(fields.getAll("ruling").map((ruling) => ruling.split("."))),
      level: /** @type {RivalLevel} */ (field("level")),
      seed: Number(field("seed")),
      people: Object.fromEntries(fields.getAll("lane").map((lane) => [lane[0], tidyName(lane.slice(1))])),
      turns,
      given: orders(field("given"), turns.length),
      beat: /^[0-8]/.test(field("beat")) ? markIn(field("beat"), field("time")) : null,
      ...(isDay(field("day")) && { day: field("day") }),
      ...(variant && { variant }),
    };
  }

  /** @param {string} beat @param {string} time @returns {Mark} */
  function markIn(beat, time) {
    return { place: Number(beat[0]), name: tidyName(beat.slice(1)), time: /^\d{1,9}$/.test(time) ? Number(time) : 0 };
  }

  /** @param {PracticeRace} race @throws {RangeError} */
  function couldBeRun(race) {
    const lanes = [race.people, race.given, ...race.turns].flatMap(Object.keys);
    if (!LEVELS.includes(race.level) || !Object.keys(race.people).length) return false;
    if (!lanes.every((lane) => /^[1-8]$/.test(lane))) return false;
    const { game, race: now, illegal } = rules.replay(script(race));
    const isLegal = (/** @type {string} */ lane) =>
      lane in race.people && !game.objection(now, +lane, race.given[+lane]);
    return !illegal && Object.keys(race.given).every(isLegal);
  }

  return { RUNNERS, LONGEST_NAME, tidyName, checksum, script, isOver, idOf, isDay, asSent, write, read };
})();
