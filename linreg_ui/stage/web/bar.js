// The browser's address bar and history, for a stage that is the whole page.

import { Address } from "./address.js";

// WebKit throws at 100 changes of address in 30 s. These allow 90.
const BURST = 30;
const GAP = 500; // ms between changes, once the burst is spent

/**
 * @param {string} base the URL of the folder that holds the pages
 * @param {string} [ending] of a page's file name, such as ".html"
 * @returns {Bar}
 */
export function addressBar(base, ending = "") {
  let [spentUntil, timer, write] = [0, 0, () => {}];
  let pushDue = false;
  const cancel = () => {
    clearTimeout(timer);
    [timer, pushDue] = [0, false];
  };
  addEventListener("popstate", cancel, { capture: true });
  addEventListener("pagehide", () => timer && write());

  /** @param {Address} address */
  const href = ({ page, search }) => base + page + (page && ending) + (search && `?${search}`);

  return {
    base,
    href,
    read() {
      const file = location.pathname.slice(new URL(base).pathname.length).replace(/\/$/, "");
      const page = ending && file.endsWith(ending) ? file.slice(0, -ending.length) : file;
      return Address.read((ending && page === "index" ? "" : page) + location.search);
    },
    write(address, isNew) {
      pushDue ||= isNew;
      write = () => {
        const method = pushDue ? "pushState" : "replaceState";
        cancel();
        if (href(address) === location.href) return;
        spentUntil = Math.max(spentUntil, performance.now()) + GAP;
        History.prototype[method].call(history, null, "", href(address));
      };
      const wait = spentUntil - BURST * GAP - performance.now();
      if (wait <= 0) write();
      else timer ||= setTimeout(() => write(), wait);
    },
    onMove: (load) => addEventListener("popstate", load, { capture: true }),
  };
}
