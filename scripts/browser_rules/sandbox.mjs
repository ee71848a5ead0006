// A sandbox file, as JSON, turned into the script that the browser's rules replay.
const TICKS_A_SECOND = 3000;
const MISSED = ["nmr", "no move received"];

const fold = (text) => String(text).normalize("NFKC").trim().toLowerCase();
const parts = (value, mark) => (Array.isArray(value) ? value : String(value).split(mark));
const isEmpty = (value) => value === null || value.length === 0;

/** From a list that starts at turn 1, or from `turn number: value`. */
function byTurn(given) {
  const pairs = Array.isArray(given)
    ? given.map((value, index) => [index + 1, value])
    : Object.entries(given ?? {}).map(([key, value]) => [Number(fold(key).replace("turn", "")), value]);
  return new Map(pairs);
}

const readNumber = ([name, value]) => [name, /^[\d.]+$/.test(value) ? Number(value) : value];

function readTactic({ name, ratified_by: ratifier, changes, when_overtaken: whenOvertaken }) {
  const ticks = (seconds) => Math.round(Number(seconds ?? 0) * TICKS_A_SECOND);
  return {
    name: String(name),
    ratified: Boolean(ratifier),
    changes: Object.entries(changes ?? {}).map(([mark, seconds]) => [parseInt(mark, 10), ticks(seconds)]),
    when_overtaken: ticks(whenOvertaken),
  };
}

export function readSandbox(file) {
  if (!file?.game || !file.runners) throw new RangeError("a race needs `game` and `runners`");
  const names = parts(file.runners, ",").map((name) => String(name).trim());

  function laneOf(name) {
    const lane = names.map(fold).indexOf(fold(name)) + 1;
    if (!lane) throw new RangeError(`there is no runner ${name}`);
    return lane;
  }

  function readRows(given) {
    if (given === undefined || isEmpty(given)) return null;
    const rows = parts(given, "/").map((row) => parts(row, ",").filter((name) => fold(name)));
    return rows.filter((row) => row.length).map((row) => row.map(laneOf));
  }

  /** Pairs of a lane and its order, as the file lists them. */
  const readOrders = (given) =>
    Object.entries(given ?? {})
      .map(([name, order]) => [laneOf(name), Array.isArray(order) ? `[${order.join(", ")}]` : String(order ?? "")])
      .filter(([, order]) => !MISSED.includes(fold(order)));

  const [given, ruled, published, changed] = ["turns", "ruled", "published", "rulings_from"].map((key) =>
    byTurn(file[key]),
  );
  const turns = Array.from(given, (_, index) => {
    const turn = index + 1;
    if (!given.has(turn)) throw new RangeError(`turn ${turn} is missing`);
    const listed = readOrders(given.get(turn));
    return {
      listed,
      orders: Object.fromEntries(listed),
      rulings: changed.get(turn) ?? undefined,
      ruled: readRows(ruled.get(turn)),
      published: readRows(published.get(turn)),
    };
  });
  const tactics = (file.tactics ?? []).map(readTactic);
  const numbers = Object.fromEntries(Object.entries(file.numbers ?? {}).map(readNumber));
  const script = { game: file.game, rulings: file.rulings ?? {}, numbers, tactics, runners: names.length, turns };
  return { script, names, laneOf, comingRulings: changed.get(turns.length + 1) };
}

/** What `finishpost sandbox --json` says of the same race. */
export function result({ game, race, turns }, names) {
  const nameOf = (lane) => names[lane - 1];
  const placed = Object.entries(game.places(race)).sort(([, one], [, other]) => one - other);
  const outcome = {
    finished: !game.toMove(race).length,
    places: Object.fromEntries(placed.map(([lane, place]) => [nameOf(lane), place])),
  };
  if (game.slug === "sprint-finish") {
    return { ...outcome, turns: turns.map(({ after }) => ({ rows: after.rows.map((row) => row.map(nameOf)) })) };
  }
  const marks = (times) => times.map((ticks, index) => [30 + 10 * index, Number((ticks / TICKS_A_SECOND).toFixed(4))]);
  const splits = race.runners.flatMap(({ times }, index) =>
    times.length ? [[names[index], Object.fromEntries(marks(times))]] : [],
  );
  return { ...outcome, splits: Object.fromEntries(splits), disqualified: race.disqualified.map(nameOf) };
}
