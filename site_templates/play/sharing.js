"use strict";

/**
 * The fold that gives a finished race's link.
 * @param {PracticeRace} race
 * @param {string} published The page's address on the club's site, if it has one.
 */
function shareFold(race, published) {
  const { make } = dom;
  const [lane, ...friends] = entryList.peopleIn(race);
  const onDisk = location.protocol === "file:";
  const page = (onDisk && published) || location.href.split(/[?#]/)[0];
  const name = make("input", { type: "text", maxlength: raceCode.LONGEST_NAME, autocomplete: "nickname" });
  const link = make("input", { type: "text", readonly: true });
  const said = make("p", { class: "note", role: "status" });

  function update() {
    const people = friends.length ? race.people : { [lane]: raceCode.tidyName(name.value) };
    link.value = `${page}#${raceCode.write({ ...race, people, beat: null })}`;
    said.textContent = onDisk && !published ? "This page is a file on your computer, so the link works only here." : "";
  }

  async function copy() {
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      said.textContent = "Copied. Paste it into any message.";
    } catch {
      said.textContent = "The link is selected. Copy it from there.";
    }
  }

  function share() {
    const text = `Can you beat my ${entryList.distance(race.game)}?`;
    navigator.share({ text, url: link.value }).catch((error) => (error.name === "AbortError" ? undefined : copy()));
  }

  name.addEventListener("input", update);
  update();
  return make(
    "details",
    { class: "share" },
    make("summary", {}, "Challenge a friend"),
    make("p", {}, "With this link they can watch the race, or take on the same lane and rivals."),
    !friends.length && make("label", {}, "Your name, if you like", name),
    make("label", {}, "The link", link),
    make(
      "div",
      { class: "actions even" },
      dom.button("Copy the link", copy),
      "share" in navigator && dom.button("Share", share),
    ),
    said,
  );
}
