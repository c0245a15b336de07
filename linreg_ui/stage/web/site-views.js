// The static site's views that were built ahead, which serve until Python is up.

import { decode } from "./decode.js";
import { inBrowser } from "./storage.js";

const BARE_BEAT = ["beat", "lang", "present"];

/** @type {(manifest: SitePlan, address: Address) => string} */
export function languageOf({ words }, address) {
  const code = address.get("lang") || navigator.language.slice(0, 2).toLowerCase();
  return Object.hasOwn(words, code) ? code : "en";
}

/**
 * @param {Packed<SitePlan>} packed
 * @param {import("./link.js").Link} link
 * @param {() => boolean} stillWanted
 */
export function viewsAhead({ manifest, file }, link, stillWanted) {
  /** @type {Map<string, Show>} */
  const given = new Map();

  /** @type {Promise<unknown>} The scenes of a slider's other stops. */
  let coming = Promise.resolve();

  /** @type {(name: string, lang: string | null) => Promise<Show | undefined>} */
  async function give(name, lang) {
    if (!(name in manifest.files)) return;
    // If a file does not come, Python answers in its place.
    const bytes = await file(name).then(
      (blob) => blob.arrayBuffer(),
      () => null,
    );
    if (!bytes || !stillWanted()) return;
    const key = `${name} ${lang}`;
    if (given.has(key)) return given.get(key);
    const { shows } = decode(new Uint8Array(bytes));
    for (const show of shows) show.address = show.address.changed({ lang });
    given.set(key, shows[0]);
    link.stored.push(...shows);
    // Until Python has the view that a link names, the topic's first stands dimmed in its place.
    // Not where that would give an answer away, or ask another question.
    const { page, query } = link.address;
    if (!query.has("hide") && !query.has("beat") && page !== "practice") link.show ??= shows[0];
    link.commit({});
    coming = give(`${name} stops`, lang);
    return shows[0];
  }

  /** Give the link the views for where it stands. */
  async function fetchView() {
    const { address, moves } = link;
    const beat = address.get("beat");
    // Only Python can tell whether a lesson kept in this browser plays in place of the site's.
    if ((beat || address.page === "lesson") && inBrowser.get("kept")) return;
    const name = `${languageOf(manifest, address)} ${beat ? `beat ${beat}` : `/${address.page}`}`;
    const first = await give(name, address.get("lang") || null);
    // A link names a beat by its number alone, and Python would fill in its view.
    const bare = beat && [...address.query.keys()].every((key) => BARE_BEAT.includes(key));
    if (!first || !bare || moves !== link.moves) return;
    const filled = first.address.changed({ present: address.all("present") });
    if (String(filled) !== String(address)) link.load(filled, false);
  }

  return { fetchView, stopsAreHere: () => coming };
}
