// Starts a page that has no server of ours. Every file comes gzipped and is unpacked here, so its
// size and its type never depend on a web host's headers.

/** @param {Manifest} manifest */
// biome-ignore lint/correctness/noUnusedVariables: the page calls it
async function boot(manifest) {
  const status = /** @type {HTMLElement} */ (document.getElementById("status"));
  // Web hosts differ on whether a folder's address ends in a slash.
  const folder = location.origin + location.pathname.replace(/\/(index\.html)?$/, "");
  const base = manifest.root && new URL(manifest.root, `${folder}/`).href;
  /** @type {Map<string, Promise<Blob>>} */
  const fetched = new Map();

  /** @param {string} name */
  async function unpack(name) {
    const response = await fetch(new URL(manifest.files[name], base));
    if (!response.ok || !response.body) throw new Error(`${name}: ${response.status}`);
    const bytes = await new Response(
      response.body.pipeThrough(new DecompressionStream("gzip")),
    ).blob();
    return new Blob([bytes], { type: "text/javascript" });
  }

  /** @param {string} name */
  function file(name) {
    const blob = fetched.get(name) ?? unpack(name);
    fetched.set(name, blob);
    blob.catch(() => fetched.delete(name));
    return blob;
  }

  try {
    const { modules, styles } = JSON.parse(await (await file("stage")).text());
    const imports = Object.entries(modules).map(([name, source]) => [
      name,
      `data:text/javascript,${encodeURIComponent(`${source}//# sourceURL=${name}`)}`,
    ]);
    const map = Object.assign(document.createElement("script"), { type: "importmap" });
    map.textContent = JSON.stringify({ imports: Object.fromEntries(imports) });
    const sheet = Object.assign(document.createElement("style"), { textContent: styles });
    document.head.append(map, sheet);
    const { start } = await import(`stage/${manifest.entry}.js`);
    await start({ manifest, base, file, status });
  } catch (error) {
    status.textContent = manifest.failed;
    throw error;
  }
}
