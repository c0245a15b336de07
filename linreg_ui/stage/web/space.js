// Plotly's 3D internals. tests/browser checks the picture; `make bench`, the time that is saved.

/** @type {boolean | undefined} */
let webgl;
export const hasWebGL = () => (webgl ??= !!document.createElement("canvas").getContext("webgl"));

/**
 * Prepare a new scene that holds nothing yet.
 * @type {(scene: any, onRender: () => void, onLoss: () => void) => void}
 */
export function tune(scene, onRender, onLoss) {
  // Plotly would set this anew for each figure, and then redraw for half a second.
  scene.camera.view.setMode("turntable");
  scene.updateFx = () => {};
  const gl = scene.glplot;
  const { add, onrender } = gl;
  // Nothing in 3D has a hover label, and finding what is under the pointer stalls every frame.
  gl.add = (/** @type {object} */ thing) => add(Object.assign(thing, { pickSlots: 0 }));
  gl.onrender = () => [onrender(), onRender()];
  gl.oncontextloss = () => setTimeout(onLoss); // as when a phone's tab is put aside
}

/**
 * Plotly fits a scene to the panel's height alone, and would cut its sides off in an upright one.
 * @param {any} layout
 */
export function narrowToFit({ width, height, scene: { aspectratio: sides } }) {
  for (const axis in sides) sides[axis] *= Math.min(1, width / height);
}
