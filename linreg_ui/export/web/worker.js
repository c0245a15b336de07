// Runs the lab's Python on Pyodide. site-python.js is the other end.

/** @type {(message: FromWorker) => void} */
const tell = (message) => postMessage(message);
const fetchFromHost = fetch;
let received = 0;
/** @type {any} linreg_ui.export.in_browser */
let lab;
/** @type {(path: string, content: ArrayBuffer) => void} */
let install;

/** @param {string} address of a gzipped file */
async function unpack(address) {
  const response = await fetchFromHost(address);
  if (!response.ok || !response.body) throw new Error(`${address}: ${response.status}`);
  const counting = new TransformStream({
    transform(chunk, onward) {
      received += chunk.length;
      tell({ received });
      onward.enqueue(chunk);
    },
  });
  const bytes = response.body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
  return new Response(bytes).arrayBuffer();
}

/** @param {Record<string, string>} addresses */
async function start(addresses) {
  const pairs = Object.entries(addresses).map(async ([name, at]) => [name, await unpack(at)]);
  const files = Object.fromEntries(await Promise.all(pairs));
  tell({ fetched: true });

  // Pyodide asks for its parts by name. It gets them from here, and can ask no other host.
  self.fetch = async (address) => {
    const name = String(address).split("/").at(-1) ?? "";
    if (!(name in files)) throw new Error(`${address} is not part of this site`);
    return new Response(files[name], { headers: { "Content-Type": "application/wasm" } });
  };
  /** @param {string} name */
  const module = (name) =>
    import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  const { loadPyodide } = await module("pyodide.mjs");
  const pyodide = await loadPyodide({
    indexURL: new URL(".", location.href).href,
    createPyodideModule: (await module("pyodide.asm.mjs")).default,
  });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.tar", "lab.tar"]) {
    pyodide.unpackArchive(files[name], "tar", { extractDir });
  }
  install = (path, content) => {
    pyodide.FS.mkdirTree(`${extractDir}/${path.replace(/\/[^/]*$/, "")}`);
    pyodide.FS.writeFile(`${extractDir}/${path}`, new Uint8Array(content));
  };
  const room = new TextDecoder().decode(files["room.json"]);
  lab = pyodide.pyimport("linreg_ui.export.in_browser").Lab(room);
  for (const name in files) delete files[name];
  tell({ ready: true });
}

/** @param {any} result Python's, which is not freed by itself */
function take(result) {
  const copy = result.toJs();
  result.destroy();
  return copy;
}

/** @type {(link: string, plotly: string) => Promise<void>} */
async function download(link, plotly) {
  // Only the offline file holds plotly.js, which Python expects where its package would be.
  if (link.includes(".html?")) install("plotly/package_data/plotly.min.js", await unpack(plotly));
  tell({ file: take(lab.download(link)) });
}

addEventListener("message", async ({ data }) => {
  try {
    if (data.files) await start(data.files);
    else if (data.download) await download(data.download, data.plotly);
    else tell({ reply: take(lab.answer(data.request)) });
  } catch (error) {
    console.error(error);
    tell({ failed: true });
  }
});
