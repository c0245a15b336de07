// The stage on the static site: views built ahead at first, then the same Python in a worker.

import { addressBar } from "./bar.js";
import { setText } from "./dom.js";
import { Link } from "./link.js";
import { loadPlotly, providePlotly } from "./plot.js";
import { Python } from "./site-python.js";
import { languageOf, viewsAhead } from "./site-views.js";
import { Stage } from "./stage.js";

const PROMPT = 300; // ms for which a wait needs no explaining
const HEAD_START = 400; // ms that Plotly has to itself, before Python is fetched

/** @param {Packed<SitePlan>} packed */
export async function start(packed) {
  const { manifest, base, file, status } = packed;
  const { pathname, search } = location;
  history.replaceState(null, "", pathname.replace(/index\.html$/, "") + search);
  const link = new Link({ send: (request) => python.send(request), bar: addressBar(base, "/") });
  const { fetchView, stopsAreHere } = viewsAhead(packed, link, () => !python.ready);
  // The large files never share the line with the small ones that a drag needs.
  /** @type {Python} */
  const python = new Python(packed, link, stopsAreHere);
  providePlotly(() =>
    stopsAreHere()
      .then(() => file("plotly"))
      .then(URL.createObjectURL),
  );
  const stage = new Stage(document.body, link);
  document.body.prepend(stage.root);

  let waitingSince = 0;
  const explain = () => {
    const words = manifest.words[languageOf(manifest, link.address)];
    const waits = !python.ready && (link.busy || python.owesFile);
    waitingSince = waits ? waitingSince || performance.now() : 0;
    const late = waits && (!link.show || performance.now() - waitingSince >= PROMPT);
    const progress = words.starting.replace("{percent}", String(python.percent));
    setText(status, !late ? "" : python.failed ? words.failed : progress);
    if (waits && !late) setTimeout(explain, PROMPT);
  };
  python.onChange = explain;
  python.onFetched = () =>
    navigator.serviceWorker?.register(`${base}service-worker.js`).catch(() => {
      // A sandboxed frame or a private window may refuse. Only use with no network is lost.
    });
  python.onReady = () => {
    link.stored = []; // they know nothing of this visitor's table or lesson
    link.refresh();
  };
  link.listeners.add((committed) => {
    if (!committed || python.ready) return;
    explain();
    fetchView();
  });
  stage.root.addEventListener("click", (event) => {
    const anchor = /** @type {Element} */ (event.target).closest("a[download]");
    if (!(anchor instanceof HTMLAnchorElement) || !anchor.href.startsWith(base)) return;
    event.preventDefault();
    python.download(anchor.href);
  });

  await fetchView();
  link.start();
  await loadPlotly();
  setTimeout(() => python.start(), HEAD_START);
}
