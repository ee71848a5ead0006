"use strict";

games.register("sprint-finish", {
  orderWords: {
    alone(_, order) {
      const reading = sprintCards.read(order);
      if (reading?.kind !== "Choose") return order;
      const count = voice.counted(reading.cards.length, "card");
      if (order.startsWith("[")) return `${count}: ${order.slice(1, -1)}`;
      return reading.cards.length > 1 ? `The first ${count}` : reading.cards.length ? "The first card" : "No cards";
    },
    hint({ turn }, order) {
      if (turn === 1) return "The champion would take:";
      return `The champion would play ${order === "Pass" ? "no card" : order}.`;
    },
  },
});
