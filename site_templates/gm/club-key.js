"use strict";

/** The club's key, held only in memory. It must agree byte for byte with generator/keys/clubkey.py. */
class ClubKey {
  static #LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
  static #NONCE_BYTES = 12;
  #secret;

  /** @param {Uint8Array<ArrayBuffer>} secret */
  constructor(secret) {
    this.#secret = secret;
  }

  static fresh() {
    return new ClubKey(crypto.getRandomValues(new Uint8Array(32)));
  }

  /** Null unless it is a whole key. Base32 has no 0, 1 or 8, so each is a letter misread. @param {string} typed */
  static read(typed) {
    const tidy = typed
      .normalize("NFKC")
      .toUpperCase()
      .replace(/[\s\p{Pd}\p{Cf}'"‘’“”]/gu, "");
    const letters = tidy.replaceAll("0", "O").replaceAll("1", "I").replaceAll("8", "B");
    if (!/^[A-Z2-7]{52}$/.test(letters)) return null;
    const bits = [...letters].map((one) => ClubKey.#LETTERS.indexOf(one).toString(2).padStart(5, "0")).join("");
    return new ClubKey(Uint8Array.from(bits.match(/.{8}/g) ?? [], (byte) => parseInt(byte, 2)));
  }

  /** The recovery code. */
  get code() {
    const bits = [...this.#secret].map((byte) => byte.toString(2).padStart(8, "0")).join("");
    const letters = (bits.match(/.{1,5}/g) ?? []).map((five) => ClubKey.#LETTERS[parseInt(five.padEnd(5, "0"), 2)]);
    return letters.join("").replace(/.{4}(?!$)/g, "$&-");
  }

  /** The public value that recognises this key. */
  async check() {
    return ClubKey.#hex(await this.#derive("check")).slice(0, 32);
  }

  /** What follows the # in a personal link, or null if the site lacks the id. @param {KeyPage.Member} member */
  async linkFor({ id, sealed_id, revoked }) {
    const own = id ?? (sealed_id && (await this.#unsealId(sealed_id)));
    return own && `${own}.${ClubKey.#hex(await this.#derive(`link ${own} ${revoked}`))}`;
  }

  /** @param {string} sealed */
  async #unsealId(sealed) {
    const data = Uint8Array.from(atob(sealed.replaceAll("-", "+").replaceAll("_", "/")), (one) => one.charCodeAt(0));
    const key = await crypto.subtle.importKey("raw", await this.#derive("ids"), "AES-GCM", false, ["decrypt"]);
    const cipher = { name: "AES-GCM", iv: data.slice(0, ClubKey.#NONCE_BYTES) };
    const plain = await crypto.subtle.decrypt(cipher, key, data.slice(ClubKey.#NONCE_BYTES)).catch(() => null);
    return plain && new TextDecoder().decode(plain).trim();
  }

  /** @param {string} label */
  async #derive(label) {
    const material = await crypto.subtle.importKey("raw", this.#secret, "HKDF", false, ["deriveBits"]);
    const info = new TextEncoder().encode(`finishpost 1 ${label}`);
    return crypto.subtle.deriveBits({ name: "HKDF", hash: "SHA-256", salt: new Uint8Array(), info }, material, 256);
  }

  /** @param {ArrayBuffer} data */
  static #hex(data) {
    return [...new Uint8Array(data)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }
}

/**
 * Takes a key from a form, which is then emptied unless the key is refused.
 * @param {HTMLFormElement} form
 * @param {(key: ClubKey) => Promise<string | undefined>} take Returns why the key is refused, if it is.
 */
function askForKey(form, take) {
  const field = dom.find(form, "[type=password]", HTMLInputElement);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const key = ClubKey.read(field.value);
    const refusal = key
      ? await take(key)
      : "That is not a whole key. A key is 13 groups of four letters and digits, joined by hyphens.";
    dom.find(form, ".trouble").textContent = refusal ?? "";
    if (!refusal) field.value = "";
  });
}
