// How well a scene that Python built for one address serves another.

import { asTexts, sameTexts } from "./address.js";

export const [NO_MATCH, DRAWABLE, EXACT] = [0, 1, 2];
/** The stage itself follows these, whatever the scene. */
const OWN = new Set(["show", "present"]);

/**
 * The texts of a setting as a value of the same kind as the scene's own.
 * @type {(texts: string[], like: Setting | undefined) => Setting}
 */
function typed(texts, like) {
  if (!texts.length) return null;
  if (Array.isArray(like)) return typeof like[0] === "number" ? texts.map(Number) : texts;
  const text = texts[texts.length - 1];
  if (typeof like === "number") return Number(text);
  if (typeof like === "boolean") return text === "1";
  return typeof like === "string" ? text : texts;
}

/** @type {(show: Show, key: string, value: Setting) => number} */
function grade({ values, local, sliders, betweenStops, approximate }, key, value) {
  if (value === null || [value].flat().some((part) => Number.isNaN(part))) return NO_MATCH;
  const slider = sliders.get(key);
  if (key in values && sameTexts(asTexts(value), asTexts(values[key]))) {
    return local.has(key) || slider?.ahead ? EXACT : DRAWABLE;
  }
  if (!local.has(key)) return NO_MATCH;
  const number = /** @type {number} */ (value);
  if (slider?.stops && !slider.stops.includes(number)) {
    const allowed = !slider.rule || (number >= slider.rule.low && number <= slider.rule.high);
    return allowed && betweenStops.has(key) ? DRAWABLE : NO_MATCH;
  }
  const outside = slider?.span && !(number >= slider.span[0] && number <= slider.span[1]);
  return outside || approximate.has(key) ? DRAWABLE : EXACT;
}

/**
 * @param {Show} show
 * @param {import("./address.js").Address} address
 * @returns {Match}
 */
export function match(show, address) {
  /** @type {Match} */
  const found = { level: EXACT, drawn: {}, awaited: {} };
  if (show.address.page !== address.page) return { ...found, level: NO_MATCH };
  for (const key of address.differences(show.address)) {
    if (OWN.has(key)) continue;
    const value = typed(address.all(key), show.values[key]);
    const level = grade(show, key, value);
    found[level ? "drawn" : "awaited"][key] = value;
    found.level = Math.min(found.level, level);
  }
  return found;
}

/**
 * Whether a late scene would take back something that the one on screen already has right.
 * @type {(late: Show, shown: Show, address: import("./address.js").Address) => boolean}
 */
export function isBehind(late, shown, address) {
  if (shown.address.page !== address.page) return false;
  if (late.address.page !== address.page) return true;
  const { awaited } = match(shown, address);
  return Object.keys(match(late, address).awaited).some((key) => !(key in awaited));
}
