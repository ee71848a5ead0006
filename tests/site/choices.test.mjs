// The order page's memory, with no page and no club.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";
import vm from "node:vm";

for (const name of ["plans", "choices"]) {
  vm.runInThisContext(readFileSync(new URL(`../../site_templates/order/${name}.js`, import.meta.url), "utf8"));
}
const [Choices, { lone }] = vm.runInThisContext("[Choices, plans]");

let choices, now;
Date.now = () => now;
beforeEach(() => ([choices, now] = [new Choices(() => {}), 1000]));

/** Ann's place in a race at `turn`. With `filed`, which maps turns to [order, when], the club is a sealed one. */
function entry({ turn = "2", edition = 1, closed = false, filed, note, ...seat } = {}) {
  const later = ["3", "4"].filter((one) => one > turn).map((one) => ({ turn: one, title: `Turn ${one}` }));
  const on_file = Object.entries(filed ?? {}).map(([turn, [plan, at]]) => ({ turn, plan, written: new Date(at).toISOString() }));
  return {
    race: { id: "id", title: "Mile", turn, turn_title: `Turn ${turn}`, edition, closed },
    seat: { lane: 1, later, is_in: false, has_choice: true, pressed: [], played: {}, ...seat },
    note: filed ? { on_file, legal: null, refused: null, ...note } : null,
  };
}
const going = (one) => choices.outgoing(one).map(({ turn, plan, press, written }) => [turn, plan[0].order, press, written]);
const send = (one) => choices.handOver(choices.outgoing(one), "mail");

test("an order is dated when it goes, goes once, and keeps that date if it is asked for again", () => {
  const ann = entry();
  choices.choose(ann, "2", { plan: lone("Dip"), press: "Hi" });
  now = 2000;
  send(ann);
  now = 3000;
  assert.deepEqual(going(ann), []);
  choices.sendAgain(ann, "2");
  assert.deepEqual(going(ann), [["2", "Dip", "Hi", 2000]]);
  choices.choose(ann, "2", { plan: lone("Pass") });
  assert.deepEqual(going(ann), [["2", "Pass", "Hi", 3000]]);
  choices.doNotSend(ann, "2");
  assert.deepEqual([going(ann), choices.latest(ann, "2").plan], [[], lone("Dip")]);
});

test("a slow clock dates an order after the one on file, and after the one handed over", () => {
  const ann = entry({ filed: { 2: ["Dip", 5000] } });
  choices.choose(ann, "2", { plan: lone("Pass") });
  assert.deepEqual(choices.settle([ann]), []);
  send(ann);
  choices.choose(ann, "2", { plan: lone("Joker") });
  assert.deepEqual(going(ann), [["2", "Joker", "", 5002]]);
});

test("an order that was set aside for a fast clock does not date the next", () => {
  now = 9e9;
  choices.choose(entry({ filed: {} }), "2", { plan: lone("Dip") });
  send(entry({ filed: {} }));
  const ann = entry({ filed: {}, note: { refused: "Check the clock." } });
  choices.settle([ann]);
  now = 1000;
  choices.choose(ann, "2", { plan: lone("Dip") });
  assert.deepEqual(going(ann), [["2", "Dip", "", 1000]]);
});

for (const [name, first, handed, then, kept, told] of [
  ["handed over, and an older order is on file", { filed: {} }, true, { filed: { 2: ["Pass", 999] } }, "handed", 0],
  ["handed over, and now on file", { filed: {} }, true, { filed: { 2: ["Dip", 1000] } }, null, 0],
  ["handed over, and a newer order is on file", { filed: {} }, true, { filed: { 2: ["Pass", 1001] } }, null, 1],
  ["handed over, and in a plain club some order is in", {}, true, { is_in: true }, "handed", 0],
  ["unsent, and an older order is on file", { filed: {} }, false, { filed: { 2: ["Pass", 999] } }, "unsent", 0],
  ["unsent, and a newer order is on file", { filed: {} }, false, { filed: { 2: ["Pass", 1001] } }, null, 1],
  ["unsent, and in a plain club an order has come since", {}, false, { is_in: true }, null, 1],
  ["unsent, and in a plain club an order was in before", { is_in: true }, false, { is_in: true }, "unsent", 0],
  ["unsent, and no longer legal", { filed: {} }, false, { filed: {}, note: { legal: ["Pass"] } }, null, 1],
  ["unsent, and the race is closed", {}, false, { closed: true }, null, 1],
  ["unsent, and the player now has another lane", {}, false, { lane: 2 }, null, 1],
  ["handed over, and a turn was reopened", {}, true, { edition: 2 }, null, 1],
]) {
  test(`a choice that is ${name}`, () => {
    choices.choose(entry(first), "2", { plan: lone("Dip") });
    if (handed) send(entry(first));
    assert.equal(choices.settle([entry(then)]).length, told);
    const slot = choices.at(entry(then), "2");
    assert.equal(slot.handed ? "handed" : slot.unsent?.plan.length ? "unsent" : null, kept);
    assert.deepEqual(choices.settle([entry(then)]), []);
  });
}

for (const [name, handed, then, box, shown] of [
  ["never sent", false, {}, "Hi", false],
  ["never sent, though other press of theirs was published", false, { pressed: ["2"] }, "", true],
  ["never sent, in a race that is held back", false, { pressed: null }, "", true],
  ["handed over and published", true, { pressed: ["2"] }, "", false],
  ["handed over and not published", true, {}, "", true],
]) {
  test(`when its turn is played, press that was ${name}`, () => {
    choices.choose(entry(), "2", { plan: lone("Dip"), press: "Hi" });
    if (handed) send(entry());
    const next = entry({ turn: "3", ...then });
    assert.equal(JSON.stringify(choices.settle([next])).includes("Hi"), shown);
    assert.deepEqual([choices.latest(next, "3").press, going(next)], [box, []]);
  });
}

for (const [name, handed, chosen, played, told] of [
  ["what was handed over", "Dip", null, "Dip", null],
  ["what was handed over, and chosen again since", "Dip", "Dip", "Dip", null],
  ["another order than was handed over", "Dip", null, "Pass", /handed over Dip.*played was Pass/],
  ["no order, though one was handed over", "Dip", null, null, /handed over Dip.*No order of yours counted/],
  ["what was handed over, and not a later choice", "Dip", "Pass", "Dip", /^[^Y]*You chose Pass.*played was Dip/],
]) {
  test(`the turn is played with ${name}`, () => {
    choices.choose(entry(), "2", { plan: lone(handed) });
    send(entry());
    if (chosen) choices.choose(entry(), "2", { plan: lone(chosen) });
    const notices = choices.settle([entry({ turn: "3", played: { 2: played } })]);
    assert.equal(notices.length, told ? 1 : 0);
    if (told) assert.match(notices[0].text, told);
  });
}

test("press that a newer order replaces is given back", () => {
  choices.choose(entry({ filed: {} }), "2", { plan: lone("Dip"), press: "Hi" });
  send(entry({ filed: {} }));
  assert.match(choices.settle([entry({ filed: { 2: ["Pass", 2000] } })])[0].text, /Hi$/);
});

test("press that moves on joins what was chosen for the new turn", () => {
  choices.choose(entry(), "2", { press: "Hi" });
  choices.choose(entry(), "3", { plan: lone("Pass") });
  choices.settle([entry({ turn: "3" })]);
  assert.deepEqual(going(entry({ turn: "3" })), [["3", "Pass", "Hi", 1000]]);
});
