"use strict";

games.register("hundred-metres", {
  orderWords: {
    alone: ({ stage }, order) => (stage === "tactic" ? order : `${stage === "pu" ? "P.U." : "Start on"} ${order}`),
    hint: (_, order) => `The champion would play ${order}.`,
  },
});
