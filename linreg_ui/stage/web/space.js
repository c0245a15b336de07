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

/** @type {(matrix: number[], v: number[]) => number[]} */
const transform = (matrix, v) =>
  [0, 1, 2, 3].map((i) => v.reduce((sum, value, j) => sum + matrix[4 * j + i] * value, 0));

/**
 * Marks are in the data's own units. Plotly's axes count from the start of each ruler.
 * @type {(fullLayout: any) => Frame | null}
 */
export function spaceFrame({ width, height, meta: rulers, scene: axes }) {
  const scene = axes._scene;
  if (!scene?.glplot?.cameraParams || !rulers) return null;
  const { model, view, projection } = scene.glplot.cameraParams;
  /** @type {number[][]} */
  const ranges = rulers.map((/** @type {Ruler} */ ruler) => ruler.range);
  const walls = ranges.map(([low, high]) => [low - (high - low) / 5, high + (high - low) / 5]);
  const slack = walls.map(([low, high]) => (high - low) / 1e3);
  // The three matrices as one: the images of the three axes and of the origin.
  const [X, Y, Z, O] = [0, 1, 2, 3].map((axis) => {
    const unit = [0, 1, 2, 3].map((i) => (i === axis ? (scene.dataScale[i] ?? 1) : 0));
    return transform(projection, transform(view, transform(model, unit)));
  });
  /** @type {(p: ArrayLike<number>) => Point} */
  const toPixel = (p) => {
    for (let i = 0; i < 3; i++) {
      if (!(p[i] >= walls[i][0] - slack[i] && p[i] <= walls[i][1] + slack[i])) return [NaN, NaN];
    }
    const [x, y, z] = [p[0] - ranges[0][0], p[1] - ranges[1][0], p[2] - ranges[2][0]];
    /** @param {number} i */
    const at = (i) => X[i] * x + Y[i] * y + Z[i] * z + O[i];
    return [(width * (1 + at(0) / at(3))) / 2, (height * (1 - at(1) / at(3))) / 2];
  };
  const box = { left: 0, top: 0, right: width, bottom: height };
  return { box, toPixel, space: { ranges, walls, rulers } };
}
