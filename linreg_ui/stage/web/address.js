// A page and its settings, such as `descent?alpha=0.3`: the whole of a view.

/** @type {(value: Setting) => string[]} */
export const asTexts = (value) =>
  value === null ? [] : [value].flat().map((v) => String(typeof v === "boolean" ? Number(v) : v));

/** @type {(a: string[], b: string[]) => boolean} */
export const sameTexts = (a, b) => a.length === b.length && a.every((text, i) => text === b[i]);

export class Address {
  /**
   * @param {string} page
   * @param {Map<string, string[]>} query
   */
  constructor(page, query) {
    this.page = page;
    this.query = query;
  }

  /** @param {string} text */
  static read(text) {
    const [page, ...rest] = text.split("?");
    const query = new Map();
    for (const [name, value] of new URLSearchParams(rest.join("?"))) {
      if (value) query.set(name, [...(query.get(name) ?? []), value]);
    }
    return new Address(page, query);
  }

  /** @param {string} name */
  all(name) {
    return this.query.get(name) ?? [];
  }

  /** @param {string} name */
  get(name) {
    return this.all(name).at(-1) ?? "";
  }

  /** @param {Changes} changes */
  changed(changes) {
    const query = new Map(this.query);
    for (const [name, value] of Object.entries(changes)) {
      const texts = asTexts(value).filter(Boolean);
      if (texts.length) query.set(name, texts);
      else query.delete(name);
    }
    return new Address(this.page, query);
  }

  /**
   * The names whose values are not the same in both.
   * @param {Address} other
   */
  differences(other) {
    const names = new Set([...this.query.keys(), ...other.query.keys()]);
    return [...names].filter((name) => !sameTexts(this.all(name), other.all(name)));
  }

  get search() {
    const pairs = [...this.query].flatMap(([name, texts]) => texts.map((text) => [name, text]));
    return String(new URLSearchParams(pairs));
  }

  toString() {
    return this.query.size ? `${this.page}?${this.search}` : this.page;
  }
}
