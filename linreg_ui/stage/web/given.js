// A student's answers, for as long as the tab is open.

import { inTab } from "./storage.js";

/** @typedef {{right: boolean | null, text: string}} Result */
/** @typedef {{value?: number[], right?: boolean | null}} Given */

/** @type {(id: string) => Given} */
export const given = (id) => inTab.get("given")?.[id] ?? {};

/** @type {(id: string, answer: Given) => void} */
export const give = (id, answer) => inTab.set("given", { ...inTab.get("given"), [id]: answer });
