import { button, element, setText } from "./dom.js";
import { Handle, listenForPicks } from "./handles.js";
import { Labels } from "./labels.js";
import { drawMarks } from "./marks.js";
import { Plot } from "./plot.js";
import { hasWebGL } from "./space.js";
import { plain, write } from "./text.js";

const PNG_WIDTH = 1600;

/**
 * The data's points, in its own units. In 3D, Plotly's count from the start of each ruler.
 * @type {(figure: {data: any[], layout: {meta?: Ruler[]}}) => number[][]}
 */
const dotsOf = ({ data, layout: { meta } }) =>
  data
    .filter(({ mode }) => mode === "markers")
    .flatMap(({ x, y, z }) =>
      Array.from(x, (_, i) =>
        (z ? [x, y, z] : [x, y]).map((along, j) => along[i] + (meta?.[j].range[0] ?? 0)),
      ),
    );

/**
 * A Plotly figure, drawn only when it changes, under a canvas of moving marks.
 * @type {(stage: Stage, spec: PanelSpec) => View}
 */
export function panelView(stage, spec) {
  const { words } = stage;
  const plot = Plot.take(spec.in_3d);
  plot.onMove = drawOverlay;
  const canvas = element("canvas", { class: "marks", role: "img" });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const area = element("div", { class: "area" }, plot.node, canvas);
  const [title, caption] = [element("h2"), element("div", { class: "caption text" })];
  const tools = element(
    "div",
    { class: "tools" },
    button(words.resetView, () => plot.resetZoom(), "reset"),
    button(words.savePng, savePng, "save"),
    button(words.fill, () => stage.focus.fill(spec.key), "fill"),
  );
  const node = element(
    "section",
    { class: "panel", "data-panel": spec.key },
    title,
    tools,
    area,
    caption,
  );

  /** @type {Handle[]} */
  const handles = [];
  let [width, height, drawn, drawCaption] = [0, 0, "", () => {}];
  const labels = new Labels();
  /** @type {any} */
  let figure;
  /** @type {number[][]} */
  let dots = [];
  let painted = "";
  let [unmeasured, topic] = [true, stage.topic];
  const measure = () => {
    unmeasured = false;
    [width, height] = [area.clientWidth, area.clientHeight];
  };
  const observer = new ResizeObserver(() => {
    measure();
    stage.refresh();
  });
  observer.observe(area);
  listenForPicks(stage, area, () => ({ spec, frame: plot.frame(), handles }));

  /** @param {PanelSpec} next */
  function update(next) {
    unmeasured ||= next.figure !== spec.figure;
    spec = next;
    if (topic !== stage.topic) {
      plot.forgetView();
      [topic, drawn] = [stage.topic, ""];
    }
    title.title = plain(stage, spec.title);
    setText(title, title.title);
    canvas.ariaLabel ??= title.title;
    node.classList.toggle("wide", spec.wide);
    node.classList.toggle("tall", spec.tall);
    drawCaption = write(stage, caption, spec.caption ?? "");
    for (const handle of handles.splice(spec.handles.length)) handle.node.remove();
    spec.handles.forEach((handle, i) => {
      handles[i] ??= new Handle(stage, area, () => plot.frame(), handle);
      handles[i].spec = handle;
    });
  }

  function drawFigure() {
    const wanted = [width, height, stage.theme.id, spec.figure].join();
    const room = () =>
      plot.include(
        figure,
        spec.include.map((p) => stage.values.read(p).data),
      );
    if (wanted === drawn) {
      if (!stage.held && room()) stage.whileDrawing(plot.ease());
      return false;
    }
    drawn = wanted;
    figure = stage.theme.figure(spec.figure, stage.values.arrays);
    if (!stage.held) room();
    dots = dotsOf(figure);
    Object.assign(figure.layout, { width, height });
    if (spec.in_3d && !hasWebGL()) {
      area.replaceChildren(element("p", { class: "missing" }, words.noWebGL));
      return false;
    }
    stage.whileDrawing(plot.show(figure));
    return true;
  }

  const stamp = () =>
    `${stage.values.stamp(spec)} ${stage.player.playing} ${stage.held && stage.values.get("pointer")}`;

  function drawOverlay() {
    const frame = plot.frame();
    if (!frame || !width) return;
    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) {
      Object.assign(canvas, { width: across, height: down });
      canvas.style.cssText = `width: ${width}px; height: ${height}px`;
    }
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);
    drawMarks(stage, pen, frame, spec, labels, dots);
    painted = stamp();
    for (const handle of handles) handle.draw(frame);
  }

  async function savePng() {
    const frame = plot.frame();
    if (!frame) return;
    const { colors, unit, font } = stage.theme;
    const [scale, top] = [PNG_WIDTH / width, 26 * unit];
    const picture = element("img", { src: await plot.image(scale) });
    await picture.decode();
    const sheet = element("canvas");
    Object.assign(sheet, { width: PNG_WIDTH, height: (height + top) * scale });
    const ink = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d"));
    ink.scale(scale, scale);
    ink.fillStyle = colors.paper;
    ink.fillRect(0, 0, width, height + top);
    Object.assign(ink, { fillStyle: colors.ink, font: `600 ${15 * unit}px ${font}` });
    ink.fillText(plain(stage, spec.title), 8, 18 * unit, width - 16);
    ink.translate(0, top);
    ink.drawImage(picture, 0, 0, width, height);
    drawMarks(stage, ink, frame, spec, labels, dots);
    element("a", {
      href: sheet.toDataURL(),
      download: `${stage.page || "start"}-${spec.key}.png`,
    }).click();
  }

  update(spec);
  return {
    node,
    update,
    write() {
      setText(title, plain(stage, spec.title));
      drawCaption();
    },
    draw() {
      // A new figure often comes with a new layout, and should not be drawn at the old size first.
      if (unmeasured) measure();
      if (width > 40 && height > 40 && !drawFigure() && painted !== stamp()) drawOverlay();
    },
    describe() {
      canvas.ariaLabel = `${plain(stage, spec.title)}. ${plain(stage, spec.summary)}`;
    },
    remove() {
      observer.disconnect();
      plot.release();
    },
  };
}
