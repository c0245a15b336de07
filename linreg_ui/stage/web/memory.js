// Each owner's settings as they were left, from which a topic's address is put together.

import { Address } from "./address.js";
import { inTab } from "./storage.js";

const [ROOM, TABLE] = ["room", "table"];
const COLUMNS = ["data", "x", "y"];

/** @typedef {Record<string, {texts: string[], tied: boolean}>} Owned */

export class Memory {
  /** @type {Record<string, Owned>} */ #owners = inTab.get("settings") ?? {};

  /**
   * @param {Address} address
   * @param {Show} show says who owns each name
   * @param {boolean} sameUnits although the table may have another name, as after an edit
   */
  note(address, { chrome, address: built }, sameUnits) {
    /** @type {Record<string, Owned>} */
    const now = {};
    for (const [name, [owner, tied]] of Object.entries(chrome.owners)) {
      // A beat's settings end with the beat. Another page's names are not known until it comes.
      const lasts = !address.get("beat") && (owner === TABLE || address.page === built.page);
      if (owner !== ROOM && !lasts) continue;
      now[owner] ??= {};
      if (address.query.has(name)) now[owner][name] = { texts: address.all(name), tied };
    }
    /** @param {Owned | undefined} table */
    const columns = (table) => JSON.stringify(COLUMNS.map((name) => table?.[name]?.texts));
    if (now[TABLE] && !sameUnits && columns(now[TABLE]) !== columns(this.#owners[TABLE])) {
      this.forgetTied();
    }
    if (address.get("beat")) inTab.set("beat", String(address)); // for resume.js
    inTab.set("settings", Object.assign(this.#owners, now));
  }

  /** Values in the units of the columns that were in use mean nothing for others. */
  forgetTied() {
    for (const owned of Object.values(this.#owners)) {
      for (const name in owned) if (owned[name].tied) delete owned[name];
    }
  }

  /** @type {(page: string, chrome: Chrome) => Address} */
  asLeft(page, { shares }) {
    return this.#with(Address.read(page), [ROOM, TABLE, shares[page], `/${page}`]);
  }

  /** @param {Address} address */
  inThisRoom(address) {
    return this.#with(address, [ROOM]);
  }

  /** @type {(address: Address, owners: string[]) => Address} */
  #with({ page, query }, owners) {
    const owned = owners.flatMap((owner) => Object.entries(this.#owners[owner] ?? {}));
    const kept = new Map(owned.map(([name, { texts }]) => [name, texts]));
    return new Address(page, new Map([...kept, ...query]));
  }
}
