"use strict";
// A plan is a list of choices, each an order and its conditions. All that can go into one is listed by the referee.

function make(name, properties, ...children) {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
}

const plans = (() => {
  const MOST_CHOICES = 5;
  const MOST_CONDITIONS = 3;
  const split = (conditions) => conditions.match(/../g) ?? [];
  const lone = (order) => [{ order, conditions: [] }];

  function words(race, plan) {
    return plan
      .map(({ order, conditions }, index) => {
        const joint = index === 0 ? "" : plan[index - 1].conditions.length ? ", otherwise " : " or else ";
        const when = conditions.map((short) => race.conditions[short]).join(" and ");
        return joint + order + (when && ` if ${when}`);
      })
      .join("");
  }

  // What goes in a seal, where the longest plan must take no more room than an order does.
  function shorthand(race, plan) {
    if (plan.length === 1 && !plan[0].conditions.length) return plan[0].order;
    const tactic = (order) => race.tactics.findIndex(({ name }) => name === order);
    return plan.map(({ order, conditions }) => `|${tactic(order) < 0 ? order : `#${tactic(order)}`}?${conditions.join("")}`).join("");
  }

  function fromShorthand(race, text) {
    if (!text.startsWith("|")) return lone(text);
    return [...text.matchAll(/\|([^?]+)\?(\w*)/g)].map(([, order, conditions]) => ({
      order: order.startsWith("#") ? race.tactics[order.slice(1)].name : order,
      conditions: split(conditions),
    }));
  }

  // Draws itself afresh after each tap, and tells `changed` the new plan.
  function editor(race, title, offers, allowed, plan, changed) {
    const element = make("div", { className: "plan" });
    plan = structuredClone(plan);

    function chooser(id, label, blank, options, value, chosen) {
      const select = make("select", { autocomplete: "off", ariaLabel: `${title}: ${label}`, onchange: () => choose(id, () => chosen(select.value)) });
      const all = options.some(([one]) => one === value) || !value ? options : [[value, value], ...options];
      select.append(new Option(blank, ""), ...all.map(([one, text]) => new Option(text, one, false, one === value)));
      select.dataset.id = id;
      return select;
    }

    function choose(id, change) {
      change();
      plan = plan.filter(({ order }) => order);
      draw();
      element.querySelector(`[data-id="${id}"]`)?.focus();
      changed(structuredClone(plan));
    }

    function choice({ order, conditions }, index) {
      const name = `choice ${index + 1}`;
      const orders = offers.map((offer) => [offer.order, offer.order]);
      const blank = order ? "Take this choice away" : index ? "Add another choice…" : "Choose an order…";
      const rows = [
        make("span", {}, index ? "Otherwise" : "Play"),
        chooser(index, name, blank, orders, order, (value) => (plan[index] = { order: value, conditions })),
      ];
      if (order) rows.push(make("small", {}, offers.find((offer) => offer.order === order)?.hint ?? ""));
      const slots = order ? [...conditions, ""].slice(0, MOST_CONDITIONS) : [];
      slots.forEach((short, slot) => {
        const options = split(allowed).map((one) => [one, race.conditions[one]]);
        const set = (value) => conditions.splice(slot, 1, ...(value ? [value] : []));
        const blank = short ? "Take this condition away" : "Add a condition…";
        rows.push(make("span", {}, slot ? "and" : "if"), chooser(`${index}-${slot}`, `${name}, condition ${slot + 1}`, blank, options, short, set));
      });
      return make("div", { className: "choice" }, ...rows);
    }

    const draw = () => element.replaceChildren(...[...plan, { order: "", conditions: [] }].slice(0, MOST_CHOICES).map(choice));
    draw();
    return element;
  }

  return { lone, words, shorthand, fromShorthand, editor };
})();
