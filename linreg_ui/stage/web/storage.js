// What the browser keeps. A sandboxed frame has no storage, and a full one refuses more.

/** @type {(area: "sessionStorage" | "localStorage") => Store} */
function store(area) {
  /** @type {Map<string, any>} */
  const unsaved = new Map();
  return {
    get(name) {
      try {
        return (
          unsaved.get(name) ?? JSON.parse(window[area].getItem(`linreg-lab ${name}`) ?? "null")
        );
      } catch {
        return null;
      }
    },
    set(name, value) {
      unsaved.delete(name);
      try {
        window[area].removeItem(`linreg-lab ${name}`);
        if (value !== null) window[area].setItem(`linreg-lab ${name}`, JSON.stringify(value));
      } catch {
        unsaved.set(name, value);
      }
    },
  };
}

export const inTab = store("sessionStorage");
export const inBrowser = store("localStorage");
