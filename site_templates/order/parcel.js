"use strict";
// All that the player is sending, for every race, as one file, and the links that carry it.

const packParcel = (() => {
  const LONGEST_PULL = 8000;
  const LONGEST_ISSUE = 6000; // Signing in makes the address longer.
  const LONGEST_MAIL = 1900;

  /** @param {Record<string, string>} pairs */
  const query = (pairs) => Object.entries(pairs).map(([key, value]) => `${key}=${encodeURIComponent(value)}`).join("&");

  /** @param {Ordering.Outgoing} order @param {Uint8Array | null} secret */
  async function fileFor({ entry: { race, seat }, turn, plan, ...order }, secret) {
    const [where, written, press] = [{ race: race.name, turn }, new Date(order.written).toISOString(), order.press.trim()];
    if (!secret) return post.readable({ ...where, runner: seat.name, order: Choices.words(race, plan), written, press });
    const address = [race.id, race.edition, turn, seat.member];
    const sealed = await post.sealOrder(secret, address, plans.shorthand(race, plan), written, press);
    return post.orderFile({ ...where, runner: seat.member, sealed });
  }

  /** @param {Ordering.Desk} desk @param {string} sender @param {string} path @param {string} file */
  function onGitHub(desk, sender, path, file) {
    const fence = "```";
    const body = `Press the button below, and change nothing.\n\n${fence}\n${file}${fence}\n`;
    const page = desk.issues
      ? `issues/new?${query({ title: `Orders from ${sender}`, body })}`
      : `new/orders?${query({ filename: path, value: file })}`;
    const link = `https://github.com/${desk.repository}/${page}`;
    return desk.repository && link.length <= (desk.issues ? LONGEST_ISSUE : LONGEST_PULL) ? link : null;
  }

  /** @param {Ordering.Desk} desk @param {string} sender @param {string[]} races @param {string} text */
  function byMail(desk, sender, races, text) {
    const body = `Orders from ${sender}. Please send this as it is.\n\n${text}\n`.replaceAll("\n", "\r\n");
    const link = `mailto:${desk.email ?? ""}?${query({ subject: `Orders: ${races.join(", ")}`, body })}`;
    return link.length <= LONGEST_MAIL ? link : null;
  }

  /**
   * @param {Ordering.Desk} desk @param {Uint8Array | null} secret @param {Ordering.Outgoing[]} orders
   * @returns {Promise<Ordering.Parcel>}
   */
  return async (desk, secret, orders) => {
    const files = await Promise.all(orders.map((order) => fileFor(order, secret)));
    const { seat } = orders[0].entry;
    const races = [...new Set(orders.map(({ entry }) => entry.race.name))];
    const about = orders.length === 1 ? `${races[0]}-${orders[0].turn.replace(" ", "-")}` : races.join("-");
    // A name of its own each time, since GitHub will not propose a file whose name is taken.
    const moment = new Date(Math.max(Date.now(), ...orders.map(({ written }) => written)));
    const name = `${about.slice(0, 40)}-${seat.member}-${moment.toISOString().replace(/\D/g, "")}.yaml`;
    const file = files.join("---\n");
    const text = secret ? post.mailCode(file) : files.join("\n");
    const pull = onGitHub(desk, seat.name, races.length > 1 ? name : `${races[0]}/${name}`, file);
    return { orders, name, file, text, pull, mail: byMail(desk, seat.name, races, text) };
  };
})();
