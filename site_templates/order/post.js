"use strict";
// Seals, order files and e-mail codes: the browser's half of generator/post/, with which it must agree byte for byte.
const post = (() => {
  const ORDER_BYTES = 256;
  const NONCE_BYTES = 12;
  const bytes = (text) => new TextEncoder().encode(text);
  const joined = (...parts) => Uint8Array.from(parts.flatMap((part) => [...part]));

  const how = (label) => ({ name: "HKDF", hash: "SHA-256", salt: new Uint8Array(), info: bytes(`finishpost 1 ${label}`) });

  async function linkCheck(secret) {
    const material = await crypto.subtle.importKey("raw", secret, "HKDF", false, ["deriveBits"]);
    const bits = new Uint8Array(await crypto.subtle.deriveBits(how("check"), material, 64));
    return [...bits].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  async function derive(secret, label) {
    const material = await crypto.subtle.importKey("raw", secret, "HKDF", false, ["deriveKey"]);
    return crypto.subtle.deriveKey(how(label), material, { name: "AES-GCM", length: 256 }, false, ["encrypt", "decrypt"]);
  }

  const cipher = (iv, address) => ({ name: "AES-GCM", iv, additionalData: bytes(address.join("\n")) });

  // Null if this key does not open it.
  async function openNote(secret, address, sealed) {
    try {
      const data = Uint8Array.from(atob(sealed.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
      const gcm = cipher(data.slice(0, NONCE_BYTES), address);
      const plain = await crypto.subtle.decrypt(gcm, await derive(secret, "note"), data.slice(NONCE_BYTES));
      return JSON.parse(new TextDecoder().decode(plain));
    } catch {
      return null;
    }
  }

  async function sealOrder(secret, address, order, written, press) {
    const head = new Uint8Array(ORDER_BYTES).fill(32);
    head.set(bytes(JSON.stringify({ order, written })));
    const nonce = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
    const sealed = await crypto.subtle.encrypt(cipher(nonce, address), await derive(secret, "order"), joined(head, bytes(press)));
    const text = btoa(String.fromCharCode(...joined(nonce, new Uint8Array(sealed))));
    return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  }

  // A JSON string is a YAML string, whatever is in it.
  function orderFile(fields) {
    const given = Object.entries(fields).filter(([, value]) => value);
    return given.map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`).join("");
  }

  // Lines that a player can read, and that are short enough for no mail program to wrap the press.
  function readable({ press, ...fields }) {
    const plain = (value) => (/^[\p{L}\p{N}][^#"]*$/u.test(value) && !/: |^null$/i.test(value) ? value : JSON.stringify(value));
    const lines = Object.entries(fields).map(([key, value]) => `${key}: ${plain(value)}\n`);
    const folded = (line) => (line.trim().match(/\S.{0,58}(?=\s|$)|\S+/g) ?? []).map((part) => `  ${part}\n`).join("");
    return lines.join("") + (press ? `press: >\n${press.split("\n").map(folded).join("\n")}` : "");
  }

  // Adler-32.
  function checksum(text) {
    let [low, high] = [1, 0];
    for (const byte of bytes(text)) {
      low = (low + byte) % 65521;
      high = (high + low) % 65521;
    }
    return high * 65536 + low;
  }

  // The file after its checksum, in base32.
  function mailCode(file) {
    const sum = checksum(file);
    const data = joined([24, 16, 8, 0].map((shift) => (sum >>> shift) & 255), bytes(file));
    const bits = [...data].map((byte) => byte.toString(2).padStart(8, "0")).join("");
    const letters = bits.match(/.{1,5}/g).map((five) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[parseInt(five.padEnd(5, "0"), 2)]);
    return ["FINISHPOST1", ...letters.join("").match(/.{1,60}/g), "9END"].join("\n");
  }

  return { linkCheck, openNote, sealOrder, orderFile, readable, checksum, mailCode };
})();
