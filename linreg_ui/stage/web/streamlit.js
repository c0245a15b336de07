// The stage inside Streamlit, which carries its requests to Python and says when the server is away.

import { addressBar } from "./bar.js";
import { Link } from "./link.js";
import { Stage } from "./stage.js";

const HEARTBEAT = 5 * 60_000; // tells the server that this visitor's table is still wanted

/** @type {((name: string, value: object) => void) | undefined} */
let trigger;
/** @type {Uint8Array | undefined} */
let latest;

const bar = addressBar(new URL("../..", import.meta.url).href);
const link = new Link({ send: (request) => trigger?.("request", request), bar });
// The address has one writer. Streamlit would put back the page that it was loaded on.
history.pushState = history.replaceState = () => {};
addEventListener("popstate", (event) => event.stopImmediatePropagation(), { capture: true });
new Stage(document.body, link);
link.start();

new MutationObserver(() => {
  const app = /** @type {HTMLElement | null} */ (document.querySelector(".stApp"));
  if (trigger) link.setConnected(app?.dataset.testConnectionState === "CONNECTED");
}).observe(/** @type {Node} */ (document.getElementById("root")), {
  subtree: true,
  attributeFilter: ["data-test-connection-state"],
});
// Streamlit's "Connection error" box would cover a page that still works.
new MutationObserver(() => {
  const close = document.querySelector("[role=dialog] [aria-label=Close]");
  if (close instanceof HTMLElement) close.click();
}).observe(document.body, { childList: true });
setInterval(() => link.refresh(), HEARTBEAT);

/**
 * Streamlit calls this for each reply.
 * @param {{data: Uint8Array | null, setTriggerValue: NonNullable<typeof trigger>}} component
 */
export function mount({ data, setTriggerValue }) {
  const first = !trigger;
  trigger = setTriggerValue;
  if (first) link.resend();
  if (data instanceof Uint8Array && data !== latest) link.receive(data);
  latest = data ?? undefined;
}
