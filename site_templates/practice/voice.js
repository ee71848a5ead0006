"use strict";

/**
 * Sentences about runners, of whom one may be "you". Any other stands in the text as one private-use character,
 * which is given its name only when the text is shown. So no name is ever read as anything but a name.
 */
const voice = (() => {
  const TOKENS = 0xe000;
  /** A token is a lane, or this many on from an index in `cast.earlier`. */
  const EARLIER = 16;
  const TOKEN = /([\ue001-\ue0ff])/;

  /** @param {string[]} items */
  const listed = (items) =>
    items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
  /** @param {number} count @param {string} noun */
  const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
  /** @param {number} place */
  const ordinal = (place) => `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;

  /** @param {Record<Lane, number>} places @param {Lane} lane */
  const isShared = (places, lane) => Object.values(places).filter((place) => place === places[lane]).length > 1;
  /** @param {Record<Lane, number>} places @param {Lane} lane */
  const place = (places, lane) => `${isShared(places, lane) ? "equal " : ""}${ordinal(places[lane])}`;

  /** Those who held a runner on or after a turn, and then gave it up. @param {Cast} cast @param {Lane} lane */
  const earlierHolders = (cast, lane, turn = 1) =>
    (cast.earlier ?? []).filter((one) => one.lane === lane && one.last >= turn).sort((a, b) => a.last - b.last);

  /** @param {Cast} cast @param {number} turn Runners are named for whoever held them then, or by default at the end. */
  function addressing(cast, turn = Infinity) {
    /** @param {Lane} lane */
    function token(lane) {
      const [holder] = earlierHolders(cast, lane, turn);
      return String.fromCharCode(TOKENS + (holder ? EARLIER + (cast.earlier ?? []).indexOf(holder) : lane));
    }

    /** @param {Lane | Lane[]} lanes */
    function who(lanes) {
      const others = [lanes].flat().filter((lane) => lane !== cast.you);
      const you = others.length < [lanes].flat().length ? ["you"] : [];
      return listed([...you, ...others.map(token)]);
    }

    /**
     * With a verb that agrees, as in "overtake[s]" or "[is|are] boxed".
     * @param {Lane | Lane[]} lanes
     * @param {string} deed
     */
    function does(lanes, deed) {
      const [first, ...more] = [lanes].flat();
      const singular = first !== cast.you && !more.length;
      const text = `${who(lanes)} ${deed.replace(/\[(\w+)\|?(\w*)\]/g, singular ? "$1" : "$2")}`;
      return text[0].toUpperCase() + text.slice(1);
    }

    /** @param {Lane} lane */
    const whose = (lane) => (lane === cast.you ? "Your" : `${who(lane)}'s`);
    return { who, does, whose };
  }

  /** @param {Lane} lane @param {string} name */
  function runner(lane, name) {
    const bib = dom.make("b", { class: `bib l${lane}`, "aria-hidden": "true" }, String(lane));
    return dom.make("span", { class: "named" }, bib, dom.make("bdi", {}, name));
  }

  /** @template T @param {string} text @param {Cast} cast @param {(lane: Lane, name: string) => T} show */
  const named = (text, cast, show) =>
    text.split(TOKEN).map((part, at) => {
      if (at % 2 === 0) return part;
      const code = part.charCodeAt(0) - TOKENS;
      const { lane, name } = cast.earlier?.[code - EARLIER] ?? { lane: code, name: cast.names[code] };
      return name === undefined ? part : show(lane, name);
    });
  /**
   * With each runner's bib and name.
   * @param {string} text
   * @param {Cast} cast
   */
  const shown = (text, cast) =>
    named(
      text.replace(/[\d⅓⅔] [sm]\b|Overtake \d/g, (whole) => whole.replace(" ", "\u00a0")),
      cast,
      runner,
    );
  /** @param {string} text @param {Cast} cast */
  const plain = (text, cast) => named(text, cast, (_, name) => name).join("");

  /**
   * The build's words, with a figure for each name in braces. One that is not given is left for later.
   * @param {string} text @param {Record<string, string | number>} figures
   */
  const filled = (text, figures) => text.replace(/\{(\w+)\}/g, (whole, name) => String(figures[name] ?? whole));

  /** The build's words, with a game's own numbers in them. @param {Game} game @param {string} text */
  const numbered = (game, text) => filled(text, sheetNumbers.values(game.slug, game.changed));

  /** What each order does under a game's rulings and numbers, in the build's words. @param {Game} game */
  function hints(game) {
    const tables = gameWords[game.slug].hints;
    const changes = Object.entries({ ...game.rulings, ...game.changed }).map((setting) => tables[setting.join("=")]);
    const chosen = Object.entries(Object.assign({}, tables[""], ...changes));
    return Object.fromEntries(chosen.map(([key, hint]) => [key, numbered(game, hint)]));
  }

  return {
    listed,
    counted,
    ordinal,
    isShared,
    place,
    earlierHolders,
    addressing,
    runner,
    shown,
    plain,
    filled,
    numbered,
    hints,
  };
})();
