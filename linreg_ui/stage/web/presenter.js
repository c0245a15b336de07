// The presenter's end of the class. It says where the presenter is, and hands the class's answers
// to the scene as settings, so that its marks and counts follow them with no new scene.

import { Address } from "./address.js";
import { button, element, openDialog, setText } from "./dom.js";
import { joinView } from "./share.js";
import { inTab } from "./storage.js";
import { Wire } from "./wire.js";

/**
 * @typedef {{counts: number[][], ticks?: [number, string][], truth: [number?, string?]}} Chart
 * @typedef {{here: number, crowded: boolean, poll?: string, count?: number, values?: Changes, chart?: Chart}} Tally
 */

/** @type {Tally} */ let tally = { here: 0, crowded: false };
/** @type {Wire | undefined} */ let wire;
/** The round that the scene on screen is of. */ let poll = "";

export const chart = () => (tally.poll === poll ? tally.chart : undefined);

/** @param {Stage} stage */
function fill(stage) {
  const { here, count = 0, values } = tally;
  const counts = { class_count: count, class_here: Math.max(here, count) };
  if (tally.poll === poll) stage.values.set({ ...counts, ...values });
  stage.redraw();
}

/** @param {Stage} stage */
function connect(stage) {
  const { link } = stage;
  let [told, lost] = [/** @type {string | null} */ (null), false];
  // Of several tabs, the one that was last moved or looked at leads.
  const lead = () => {
    if (document.hidden || told === String(link.address)) return;
    told = String(link.address);
    wire?.send({ lead: told });
  };
  const leadAgain = () => {
    told = null;
    lead();
  };
  /** @param {Tally} next */
  const receive = (next) => {
    tally = next;
    // Another tab has asked again.
    const [asked, shown] = [tally.poll ?? "", poll].map((name) => name.split(" "));
    if (asked[0] === shown[0] && asked[1] !== shown[1] && !link.busy) link.refresh();
    fill(stage);
    showHere();
  };
  wire = new Wire("../class/socket", receive, (open) => {
    if (open && lost) link.refresh(); // a restarted server needs our table and lesson back
    if (open) leadAgain();
    lost = !open;
  });
  link.listeners.add((committed) => committed && lead());
  document.addEventListener("visibilitychange", leadAgain);
}

let showHere = () => {};

/** @type {(stage: Stage, spec: WidgetSpec) => View} How many are here, and the code to scan. */
function linkView(stage, spec) {
  const join = joinView(stage).node;
  const { words } = spec.values;
  const letIn = button(words.crowded, () => stage.commit({}, { name: "class.let-in", values: {} }));
  letIn.className = "primary";
  showHere = () => {
    setText(join, words.here.replace("{count}", tally.here));
    if (letIn.hidden === tally.crowded) letIn.hidden = !tally.crowded;
  };
  /** @param {WidgetSpec} next */
  const update = (next) => {
    poll = next.values.poll;
    fill(stage);
    showHere();
  };
  if (!wire) connect(stage);
  update(spec);
  return { node: element("div", {}, letIn, join), update };
}

/** @type {Record<string, (stage: Stage, values: any) => void>} What each of the buttons does. */
const PRESSES = {
  ask(stage, { opens, takes }) {
    const { address } = stage.link;
    const taken = [...address.query].filter(([name]) => takes.includes(name));
    if (!address.get("poll")) inTab.set("asked from", String(address));
    stage.open(String(Address.read(opens).changed(Object.fromEntries(taken))));
  },
  reveal(stage) {
    stage.commit({ answer: 1 });
  },
  finish(stage) {
    stage.link.load(Address.read(inTab.get("asked from") ?? stage.page));
  },
  new(stage, { label, warning }) {
    const sure = button(label, () => {
      sure.closest("dialog")?.close();
      stage.commit({}, { name: "class.new", values: {} });
    });
    openDialog(stage, label, element("p", {}, warning), sure);
  },
};

/** @type {(stage: Stage, spec: WidgetSpec) => View} */
export function view(stage, spec) {
  if (spec.values.part === "link") return linkView(stage, spec);
  const node = button(spec.values.label, () => {
    stage.header.closeMenus();
    PRESSES[spec.values.part](stage, spec.values);
  });
  /** @param {WidgetSpec} next */
  const update = (next) => {
    spec = next;
    node.classList.toggle("primary", !!spec.values.next);
    node.setAttribute("rel", spec.values.next ? "next" : ""); // for a clicker
  };
  update(spec);
  return { node, update };
}
