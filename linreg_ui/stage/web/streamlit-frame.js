// Runs in Streamlit's hidden frame, before Streamlit does. carrier.js is the frame's owner.

// A frame's history is the tab's too, and the address has one writer.
history.pushState = history.replaceState = () => {};

// Streamlit's bundle calls this, which came with iOS 18.4 and Chrome 122.
Object.getPrototypeOf(Object.getPrototypeOf([].values())).toArray ??= function () {
  return Array.from(this);
};

window.WebSocket = class extends WebSocket {
  /** @param {ConstructorParameters<typeof WebSocket>} given */
  constructor(...given) {
    super(...given);
    this.addEventListener("close", () => Reflect.get(frameElement ?? {}, "carrier")?.lose());
  }
};
