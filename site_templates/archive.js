"use strict";
// Filters the archive. The choice is kept after the # so that it can be shared, and survives going back.
(() => {
  const filters = document.querySelector(".filters");
  if (!filters) return;
  const PAGE = 100;
  const selects = [...filters.querySelectorAll("select")];
  const races = [...document.querySelectorAll(".archive li")];
  const more = document.getElementById("more");
  let limit = PAGE;

  function show() {
    const wanted = selects.filter((select) => select.value);
    let found = 0;
    for (const race of races) {
      const matches = wanted.every((select) => race.dataset[select.name].split(" ").includes(select.value));
      race.hidden = !matches || ++found > limit;
    }
    more.hidden = found <= limit;
    const count = `${found} race${found === 1 ? "" : "s"}`;
    document.getElementById("count").textContent =
      found === 0 ? "No race matches." : found > limit ? `The newest ${limit} of ${count}.` : `${count}, newest first.`;
  }

  function readAddress() {
    const chosen = new URLSearchParams(location.hash.slice(1));
    for (const select of selects) {
      const value = chosen.get(select.name) ?? "";
      if (![...select.options].some((option) => option.value === value)) select.add(new Option(value));
      select.value = value;
    }
    limit = history.state?.limit ?? PAGE;
    show();
  }

  filters.addEventListener("change", () => {
    const chosen = selects.filter((select) => select.value).map((select) => [select.name, select.value]);
    history.replaceState(null, "", `#${new URLSearchParams(chosen)}`);
    limit = PAGE;
    show();
  });
  more.addEventListener("click", () => {
    limit += PAGE * 2;
    history.replaceState({ limit }, "");
    show();
  });
  addEventListener("hashchange", readAddress);
  filters.hidden = false;
  readAddress();
})();
