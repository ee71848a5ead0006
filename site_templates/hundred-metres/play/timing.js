"use strict";

games.register("hundred-metres", {
  timing: {
    of: (/** @type {Hundred.Race} */ race, lane) => race.runners[lane - 1].times.at(-1) ?? 0,
    words: (time, among = [time]) => `${hundredLines.clock(time, among)} s`,
  },
});
