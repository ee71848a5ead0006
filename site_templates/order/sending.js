"use strict";
// Sending all that the player has chosen, for every race, in one file.

function sender(beforeSending) {
  const LONGEST_PULL = 8000;
  const LONGEST_ISSUE = 6000; // Signing in makes the address longer.
  const LONGEST_MAIL = 1900;
  const bar = document.getElementById("send");
  const part = (name) => bar.querySelector(`[data-part=${name}]`);
  const query = (pairs) => Object.entries(pairs).map(([key, value]) => `${key}=${encodeURIComponent(value)}`).join("&");
  let latest = 0;
  let text = "";
  let checked = false;
  let toGm = "the GM";

  // `orders` are each a draft with its race, seat and note.
  async function prepare(desk, secret, orders) {
    const onFile = orders.flatMap(({ note }) => [note?.written, ...(note?.on_file ?? []).map((one) => one.written)]);
    // Later than any order on file, even if this phone's clock is slow.
    const moment = (latest = Math.max(Date.now(), latest + 1, ...onFile.filter(Boolean).map((written) => Date.parse(written) + 1)));
    if (!orders.length) return void (bar.hidden = true);
    bar.ariaBusy = "true";
    const written = new Date(moment).toISOString();
    const files = await Promise.all(orders.map((order) => fileFor(order, secret, written)));
    if (moment !== latest) return;
    const { seat } = orders[0];
    const races = [...new Set(orders.map(({ race }) => race.name))];
    const name = `${[...races, ...(orders.length === 1 ? [orders[0].turn.replace(" ", "-")] : [])].join("-").slice(0, 40)}-${seat.member}-${written.replace(/\D/g, "")}.yaml`;
    const file = files.join("---\n");
    text = secret ? post.mailCode(file) : files.join("\n");
    toGm = desk.email ? `the GM at ${desk.email}` : "the GM";

    const ticks = "`".repeat(3);
    const asIssue = `issues/new?${query({ title: `Orders from ${seat.name}`, body: `Press the button below, and change nothing.\n\n${ticks}\n${file}${ticks}\n` })}`;
    const asPull = `new/orders?${query({ filename: races.length > 1 ? name : `${races[0]}/${name}`, value: file })}`;
    const pull = `https://github.com/${desk.repository}/${desk.issues ? asIssue : asPull}`;
    part("pull").textContent = desk.issues ? "Send on GitHub" : "Open a pull request";
    const body = `Orders from ${seat.name}. Please send this as it is.\n\n${text}\n`.replaceAll("\n", "\r\n");
    const mail = `mailto:${desk.email ?? ""}?${query({ subject: `Orders: ${races.join(", ")}`, body })}`;
    const [pullFits, mailFits] = [desk.repository && pull.length <= (desk.issues ? LONGEST_ISSUE : LONGEST_PULL), mail.length <= LONGEST_MAIL];
    Object.assign(part("pull"), pullFits ? { href: pull, hidden: false } : { hidden: true });
    Object.assign(part("mail"), { href: mail, hidden: !mailFits });
    part("mail").classList.toggle("plain", !!pullFits);
    part("copy").classList.toggle("primary", !pullFits && !mailFits);
    const saved = `# Attach this file, as it is, to a message to ${toGm}.\n${file}`;
    URL.revokeObjectURL(part("download").href);
    Object.assign(part("download"), { href: URL.createObjectURL(new Blob([saved], { type: "application/yaml" })), download: name });

    const sentences = orders.map(({ race, plan }) => plans.words(race, plan).replace(/^\[|\]$/g, ""));
    part("order").textContent = orders.length > 1 ? `${orders.length} orders to send` : `To send${orders[0].turn === orders[0].race.turn ? "" : ` (${orders[0].title})`}: ${sentences[0]}`;
    bar.querySelector("ul").replaceChildren(...orders.map(({ race, title }, index) => make("li", {}, `${race.title}, ${title}: ${sentences[index]}`)));
    part("help").textContent = [
      "Not sent yet.",
      pullFits ? (desk.issues ? "On GitHub, create the issue. Type nothing in it: it is public." : "On GitHub, propose the file and create the pull request.") : "",
      mailFits ? "" : `It is too long for a ready-made e-mail: copy or download it, and send it to ${toGm}.`,
      mailFits && !desk.email ? "Put the GM's address on the e-mail." : "",
      secret || !seat.is_in ? "Once it is taken in, this page says so." : "Ask the GM to confirm it.",
    ].join(" ");
    part("text").hidden = true;
    Object.assign(bar, { hidden: false, ariaBusy: "false" });
  }

  async function fileFor({ race, seat, turn, plan, press }, secret, written) {
    const where = { race: race.name, turn };
    if (!secret) return post.readable({ ...where, runner: seat.name, order: plans.words(race, plan).replace(/^\[|\]$/g, ""), written, press: press.trim() });
    const sealed = await post.sealOrder(secret, [race.id, race.edition, turn, seat.member], plans.shorthand(race, plan), written, press.trim());
    return post.orderFile({ ...where, runner: seat.member, sealed });
  }

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      part("help").textContent = `Copied. Paste it into a message to ${toGm}.`;
    } catch {
      Object.assign(part("text"), { value: text, hidden: false }).select();
      part("help").textContent = `Copy the text below, and paste it into a message to ${toGm}.`;
    }
  }

  // A tap is held back until the site has been asked for a newer turn, and the orders have been dated afresh.
  bar.querySelector(".ways").addEventListener("click", async (event) => {
    const way = event.target.closest("[data-part]");
    if (!way || checked) return;
    event.preventDefault();
    if (!(await beforeSending())) return;
    if (way === part("copy")) return copy();
    checked = true;
    way.click();
    checked = false;
    if (way === part("download")) part("help").textContent = `Saved. Attach that file to a message to ${toGm}.`;
  });
  addEventListener("focusin", ({ target }) => {
    if (!bar.contains(target)) bar.classList.toggle("below-press", target.matches(".press textarea"));
  });
  return prepare;
}
