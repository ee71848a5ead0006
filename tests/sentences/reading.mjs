// Reads sentences back into what they claim. A reader is a pattern, and a check of the figures and names that it caught.
export const NAMES = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"];
export const EARLIER_NAMES = ["Ivy", "Jo", "Kit"];

const NAME = `(?:${[...NAMES, ...EARLIER_NAMES, "[Yy]ou"].join("|")})`;
const WHO = `${NAME}(?:(?:, | and )${NAME})*`;
const BLANKS = {
  who: WHO,
  whose: `${NAME}'s|Your`,
  few: `${WHO}|\\d runners`,
  n: "-?\\d+",
  place: "(?:equal )?\\d(?:st|nd|rd|th)|disqualified",
  time: "\\d+\\.\\d{3,4}[⅓⅔]?",
  text: "[^.]+?",
};

/** A pattern is a regular expression, but its full stops are full stops, and a blank such as <who> is a group. */
export function reader(pattern, check) {
  const source = pattern.replaceAll(".", "\\.").replace(/<(\w+)>/g, (_, blank) => `(${BLANKS[blank]})`);
  return { pattern, expression: new RegExp(`${source}(?: |$)`, "y"), check, met: 0 };
}

/** Throws unless every sentence of the text is known to a reader, and is true. */
export function hold(text, readers, facts) {
  for (let at = 0; at < text.length;) {
    let found;
    const known = readers.find(({ expression }) => ((expression.lastIndex = at), (found = expression.exec(text))));
    if (!known) throw new Error(`Not understood: ${text.slice(at)}`);
    if (!known.check(facts, ...found.slice(1))) throw new Error(`Untrue: ${found[0]}`);
    known.met += 1;
    at += found[0].length;
  }
}

export const same = (some, others) => [...some].sort().join() === [...others].sort().join();

/** The lanes that some names stand for on a turn, or by default at the end. Anyone who had no lane then is NaN. */
export function lanesNamed({ names, you, earlier = [] }, text, turn = Infinity) {
  const holder = (lane) => earlier.find((one) => one.lane === lane && turn <= one.last)?.name ?? names[lane];
  const lanes = Object.keys(names).map(Number);
  return text
    .replace(/'s$/, "")
    .split(/, | and /)
    .map((name) => (/^your?$/i.test(name) ? you : lanes.find((lane) => holder(lane) === name)) ?? NaN);
}

/** Whether the text names, or counts, just these lanes. */
export function areNamed(cast, text, lanes, turn) {
  if (/^\d/.test(text)) return parseInt(text) === lanes.length;
  return same(lanesNamed(cast, text, turn), lanes);
}

export function isPlaced(text, places, lane) {
  if (text === "disqualified") return !places[lane];
  const sharers = Object.values(places).filter((place) => place === places[lane]);
  return Number(text.match(/\d/)) === places[lane] && text.startsWith("equal") === sharers.length > 1;
}
