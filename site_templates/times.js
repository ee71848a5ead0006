"use strict";
// Adds the reader's own time to each deadline. It is a global because the order page makes deadlines of its own.
function showLocalTime(element) {
  const moment = new Date(element.dateTime);
  const day = moment.toLocaleDateString("en-GB", { weekday: "long", day: "numeric", month: "long" });
  const clock = moment.toLocaleTimeString("en-GB", { hour: "2-digit", minute: "2-digit" });
  const local = document.createElement("small");
  local.className = "under";
  local.textContent = `${day}, ${clock} your time${moment < Date.now() ? " (it has passed)" : ""}`;
  element.after(local);
}
document.querySelectorAll("time.deadline").forEach(showLocalTime);

// Skipping to the content must leave the address alone, since a personal link or a filter may be after its #.
document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  Object.assign(document.getElementById("main"), { tabIndex: -1 }).focus();
});
