"use strict";

/**
 * The fold that gives a finished race's link.
 * @param {PracticeRace} race
 * @param {string} published The page's address on the club's site, if it has one.
 */
function shareFold(race, published) {
  const { make } = dom;
  const [lane, ...friends] = entryList.peopleIn(race);
  const name = make("input", { type: "text", maxlength: raceCode.LONGEST_NAME, autocomplete: "nickname" });
  const people = () => (friends.length ? race.people : { [lane]: raceCode.tidyName(name.value) });
  const hash = () => raceCode.write({ ...race, people: people(), beat: null });
  const link = linkBox(published, hash, `Can you beat my ${entryList.distance(race.game)}?`);
  name.addEventListener("input", link.update);
  const fold = make(
    "details",
    { class: "share" },
    make("summary", {}, "Challenge a friend"),
    make("p", {}, "With this link they can watch the race, or take on the same lane and rivals."),
    !friends.length && make("label", { class: "field-label" }, "Your name, if you like", name),
    link.element,
  );
  fold.addEventListener("toggle", () => fold.open && link.element.scrollIntoView({ block: "nearest" }));
  return fold;
}
