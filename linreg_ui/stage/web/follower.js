// A student's page: the stage alone, which goes where the presenter goes.

import { Address } from "./address.js";
import { newId } from "./courier.js";
import { button, element, setText } from "./dom.js";
import { give } from "./given.js";
import { Link } from "./link.js";
import { Stage } from "./stage.js";
import { inBrowser, inTab } from "./storage.js";
import { Wire } from "./wire.js";

/**
 * What hall.py says of the class, and of this browser's answer.
 * @typedef {object} News
 * @property {string | null} address
 * @property {string} edition
 * @property {string} note
 * @property {string | null} beat
 * @property {string} ballot
 * @property {boolean} open
 * @property {number[] | null} mine
 * @property {import("./given.js").Result | null} result
 * @property {string} heard
 * @property {string} refusal
 */
/** @typedef {{id: string, ballot: string, answer: number[]}} Answer */

/** A random name for this browser, which is all that the server knows of a student. */
function browserName() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (!inBrowser.get("browser")) inBrowser.set("browser", fresh);
  return inBrowser.get("browser");
}

/** @type {(address: Address) => string} What the address is at, whatever has been moved there. */
const turnOf = (address) => [address.page, address.get("beat"), address.get("poll")].join();

/** @type {News | null} */ let news = null;
/** @type {Answer | null} Until the server has heard it. */ let unheard = null;
/** @type {Address | null} The presenter's view, as this page last took it. */ let led = null;
let [away, returning, steering, refusal] = [false, true, false, ""];
let brief = false;
let locale = new URLSearchParams(location.search).get("lang") ?? navigator.language;

const query = new URLSearchParams({ browser: browserName(), locale });
const wire = new Wire(`../class/socket?${query}`, receive, (open) => {
  returning = true;
  if (!open) link.setConnected(false);
});
const link = new Link({
  send(request) {
    // A latecomer gets the question first, and can answer it while the picture is on its way.
    brief = !link.show && !!news?.open;
    // One reply serves the whole class, so it is named by what was asked for.
    request.id = [Number(brief), ...request.addresses].join(" ");
    wire.send({ scenes: request.addresses, brief });
  },
});
const stage = new Stage(document.body, link);
/** @type {import("./asking.js").Class} */
const classroom = { answer };
Object.assign(stage, { classroom });

const note = element("span", { role: "status" });
const back = button("", () => follow(true));
const bar = element("div", { class: "class-bar", hidden: "" }, note, back);
back.className = "primary";
stage.root.classList.add("following");
stage.root.append(bar);

/** @param {number[]} value */
function answer(value) {
  if (!news?.open) return;
  say({ id: newId(), ballot: news.ballot, answer: value });
  draw();
}

/** @param {Answer} given */
function say(given) {
  [unheard, refusal] = [given, ""];
  inBrowser.set("answer", given);
  if (link.connected) wire.send(given);
}

/** @param {News | Blob} message */
async function receive(message) {
  if (message instanceof Blob) {
    const wasBrief = brief;
    const unzipped = message.stream().pipeThrough(new DecompressionStream("gzip"));
    link.receive(new Uint8Array(await new Response(unzipped).arrayBuffer()));
    if (wasBrief) requestAnimationFrame(() => link.refresh());
    return;
  }
  // A restarted server that has not got the presenter's lesson back yet is as good as away.
  if (message.note === "waiting" && led) return;
  const before = news;
  news = message;
  if (before?.ballot !== news.ballot) refusal = "";
  if (unheard?.id === news.heard) [unheard, refusal] = [null, news.refusal];
  if (!link.connected) wire.send({ locale });
  link.setConnected(true);
  if (returning && news.address !== null) sayAgain(news);
  if (news.result && news.mine && news.beat) {
    give(news.beat, { value: news.mine, right: news.result.right }); // for the recap
  }
  if (!before || before.address !== news.address) follow();
  if (before && before.edition !== news.edition) link.refresh();
  draw();
}

/**
 * An answer may have been given while the server was away, or just before it stopped.
 * @param {News} now
 */
function sayAgain({ ballot, open, mine }) {
  /** @type {Answer | null} */
  const last = inBrowser.get("answer");
  const missing = last?.ballot === ballot && open && String(mine) !== String(last.answer);
  if (last && (missing || unheard)) say(last);
  returning = false;
}

/**
 * Go to the presenter's view. What the student has moved there stays, unless a reveal moves it.
 * @param {boolean} [asked] by the student, who had wandered off
 */
function follow(asked = false) {
  if (away && !asked) return;
  if (typeof news?.address !== "string") {
    steer(Address.read("").changed({ lang: link.address.all("lang") }), {});
    return;
  }
  const next = Address.read(news.address);
  const left = inTab.get("class");
  const [from, was] = left ? left.map(Address.read) : [next, next];
  const revealing = from.get("answer") !== next.get("answer");
  const moved = turnOf(from) === turnOf(next) ? was.differences(from) : [];
  const overruled = revealing ? next.differences(from) : [];
  /** @type {Changes} */
  const own = {};
  for (const name of moved) if (!overruled.includes(name)) own[name] = was.all(name);
  [led, away] = [next, false];
  steer(next.changed({ lang: link.address.all("lang") }), own);
}

/** @type {(address: Address, own: Changes) => void} */
function steer(address, own) {
  steering = true;
  if (turnOf(address) !== turnOf(link.address)) stage.player.stop();
  link.load(address); // asks for the scene that the whole class gets
  if (Object.keys(own).length) link.commit(own);
  steering = false;
  moves = link.moves;
}

let moves = link.moves;
link.listeners.add((committed) => {
  if (!committed) return;
  if (!steering && moves !== link.moves) [moves, away] = [link.moves, true];
  if (led && !away && turnOf(led) === turnOf(link.address))
    inTab.set("class", [led, link.address].map(String));
  const language = link.show?.chrome.language ?? locale;
  if (!locale.startsWith(language)) wire.send({ locale: language });
  locale = language;
  draw();
});

function draw() {
  const { words } = stage;
  const mine = unheard && unheard.ballot === news?.ballot ? unheard.answer : news?.mine;
  const changed = JSON.stringify([mine, news?.result]);
  if (changed !== JSON.stringify([classroom.mine, classroom.result])) {
    Object.assign(classroom, { mine, result: news?.result });
    stage.refresh();
  }
  const said = unheard ? words.classSending : refusal || words[`class ${news?.note}`];
  setText(note, said ?? "");
  setText(back, (news?.open && !mine ? words.classQuestion : words.classBack) ?? "");
  back.hidden = !away || typeof news?.address !== "string";
  bar.hidden = back.hidden && !said;
}
