// The stage as the installed app's page.

import { addressBar } from "./bar.js";
import { Carrier } from "./carrier.js";
import { Link } from "./link.js";
import { loadPlotly } from "./plot.js";
import { Stage } from "./stage.js";

const HEARTBEAT = 5 * 60_000; // tells the server that this visitor's table is still wanted

const bar = addressBar(new URL("../..", import.meta.url).href);
/** @type {Link} */
const link = new Link({ send: (request) => carrier.send(request), bar });
const carrier = new Carrier(link);
const { root } = new Stage(document.body, link);
link.start();
const plotly = loadPlotly();
setInterval(() => link.refresh(), HEARTBEAT);

// Streamlit starts after the first picture and Plotly, which it would otherwise hold up.
const watch = new MutationObserver(() => {
  if (root.getAttribute("aria-busy") === "true") return;
  watch.disconnect();
  setTimeout(() => plotly.then(() => carrier.startStreamlit()), 100);
});
watch.observe(root, { attributeFilter: ["aria-busy"] });
