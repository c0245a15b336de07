// The stage in an exported file or a notebook's cell, where stored scenes stand in for Python.

import { decode } from "./decode.js";
import { Link } from "./link.js";
import { match } from "./match.js";
import { providePlotly } from "./plot.js";
import { Stage } from "./stage.js";

/**
 * The changes that lead from an address to the nearest view that `show` can draw.
 * @type {(show: Show, address: Address) => Changes}
 */
function nearest(show, address) {
  const changes = Object.entries(match(show, address).awaited).map(([key, value]) => {
    const stops = /** @type {number[] | undefined} */ (show.sliders.get(key)?.stops);
    if (!stops || typeof value !== "number" || !show.local.has(key)) {
      return [key, show.address.all(key)];
    }
    const gaps = stops.map((stop) => Math.abs(stop - value));
    return [key, stops[gaps.indexOf(Math.min(...gaps))]];
  });
  return Object.fromEntries(changes);
}

/**
 * No answer will come, so a view that is not stored gives way to the nearest that is. A step, for
 * one, may not be among the stops of the next scaling's scene.
 * @param {Link} link
 */
function stayAmongStored(link) {
  if (!link.waiting || !link.show) return;
  /** @param {Show} show */
  const hasTheseStops = (show) =>
    Object.keys(match(show, link.address).awaited).every((key) => !show.sliders.get(key)?.ahead);
  link.commit(nearest(link.stored.find(hasTheseStops) ?? link.show, link.address));
}

/** @param {Packed} packed */
export async function start({ file, status }) {
  providePlotly(() => file("plotly").then(URL.createObjectURL));
  const stored = decode(new Uint8Array(await (await file("scenes")).arrayBuffer())).shows;
  const link = new Link({ send: null, address: String(stored[0].address), stored });
  document.body.prepend(new Stage(document.body, link).root);
  link.listeners.add((committed) => committed && stayAmongStored(link));
  link.start();
  status.remove();
}
