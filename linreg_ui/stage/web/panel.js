import { button, element, setText } from "./dom.js";
import { drawDraft, pointsOf } from "./draft.js";
import { Handle, listenForPicks } from "./handles.js";
import { Labels } from "./labels.js";
import { Layer } from "./layer.js";
import { drawMarks } from "./marks.js";
import { Plot } from "./plot.js";
import { drawRulers } from "./rulers.js";
import { plain, write } from "./text.js";

const PNG_WIDTH = 1600;

/**
 * A Plotly figure, drawn only when it changes, under a canvas of moving marks.
 * @type {(stage: Stage, spec: PanelSpec) => View}
 */
export function panelView(stage, spec) {
  const { words } = stage;
  const plot = Plot.take(spec.in_3d);
  plot.onMove = drawLayers;
  /** @type {Layer<void>} */
  const marks = new Layer({ class: "marks", role: "img" });
  /** @type {Layer<Box[]>} What Plotly does not draw of the figure. */
  const still = new Layer({ class: "still", "aria-hidden": "true" });
  const area = element("div", { class: "area" }, plot.node, still.node, marks.node);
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
  /** @type {Figure} */
  let figure;
  /** @type {number[][]} Its points, in the data's own units. */
  let dots = [];
  /** @type {Map<string, Figure>} Those that a held slider has been through. */
  const drafted = new Map();
  /** @type {Ground | undefined} */
  let ground;
  let [painted, paintedSpec, postponed] = ["", spec, false];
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
    unmeasured ||= next.figure !== spec.figure && !stage.held;
    spec = next;
    if (topic !== stage.topic) {
      plot.forgetView();
      [topic, drawn] = [stage.topic, ""];
    }
    title.title = plain(stage, spec.title);
    setText(title, title.title);
    marks.node.ariaLabel ??= title.title;
    node.classList.toggle("wide", spec.wide);
    node.classList.toggle("tall", spec.tall);
    drawCaption = write(stage, caption, spec.caption ?? "");
    for (const handle of handles.splice(spec.handles.length)) handle.node.remove();
    spec.handles.forEach((handle, i) => {
      handles[i] ??= new Handle(stage, area, () => plot.frame(), handle);
      handles[i].spec = handle;
    });
  }

  /** @returns {boolean} whether there is a new one */
  function drawFigure() {
    const wanted = [width, height, stage.theme.id, spec.figure].join();
    // Axes make no room during a drag.
    const room = () =>
      plot.include(figure, stage.held ? [] : spec.include.map((p) => stage.values.read(p).data));
    // The room made for one stop's run would press the next one's flat.
    const closesIn = wanted === drawn && stop() && room();
    if (wanted === drawn && !closesIn && (stage.held || !postponed)) {
      if (!stage.held && room()) stage.whileDrawing(plot.ease());
      return false;
    }
    [drawn, postponed] = [wanted, stage.held];
    if (!postponed) drafted.clear();
    figure = drafted.get(wanted) ?? stage.theme.figure(spec.figure, stage.values.arrays);
    if (postponed) drafted.set(wanted, figure);
    room();
    dots = figure.data.flatMap((one) => (one.marker ? pointsOf(one, figure.layout) : []));
    Object.assign(figure.layout, { width, height });
    if (postponed) plot.showDraft(figure);
    else stage.whileDrawing(plot.show(figure));
    return true;
  }

  const stamp = () =>
    `${stage.values.stamp(spec)} ${stage.player.playing} ${stage.held && stage.values.get("pointer")}`;

  const stop = () =>
    stage.sweeping && spec !== paintedSpec
      ? { scene: spec, view: String(stage.link.address) }
      : null;

  /** @type {(pen: CanvasRenderingContext2D, frame: Frame) => Box[]} */
  function drawStill(pen, frame) {
    if (plot.draft) drawDraft(pen, stage.theme, frame, plot.draft);
    return drawRulers(pen, stage.theme, frame);
  }

  function drawLayers() {
    const frame = plot.frame();
    if (!frame || !width || !figure) return;
    const bare = !plot.draft && !frame.space;
    if (still.node.hidden !== bare) still.node.hidden = bare;
    const taken = bare ? [] : still.draw([width, height], stop(), (pen) => drawStill(pen, frame));
    ground = { frame, taken, dots: dots.map(frame.toPixel) };
    drawOverlay();
  }

  function drawOverlay() {
    if (!ground) return;
    const beneath = ground;
    marks.draw([width, height], stop(), (pen) => drawMarks(stage, pen, beneath, spec, labels));
    [painted, paintedSpec] = [stamp(), spec];
    for (const handle of handles) handle.draw(ground.frame);
  }

  async function savePng() {
    if (!ground) return;
    const { colors, unit, font } = stage.theme;
    const [scale, top] = [PNG_WIDTH / width, 26 * unit];
    const picture = plot.draft ? null : element("img", { src: await plot.image(scale) });
    await picture?.decode();
    const sheet = element("canvas");
    Object.assign(sheet, { width: PNG_WIDTH, height: (height + top) * scale });
    const ink = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d"));
    ink.scale(scale, scale);
    ink.fillStyle = colors.paper;
    ink.fillRect(0, 0, width, height + top);
    Object.assign(ink, { fillStyle: colors.ink, font: `600 ${15 * unit}px ${font}` });
    ink.fillText(plain(stage, spec.title), 8, 18 * unit, width - 16);
    ink.translate(0, top);
    if (picture) ink.drawImage(picture, 0, 0, width, height);
    drawStill(ink, ground.frame);
    drawMarks(stage, ink, ground, spec, labels);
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
      marks.node.ariaLabel = `${plain(stage, spec.title)}. ${plain(stage, spec.summary)}`;
    },
    remove() {
      observer.disconnect();
      plot.release();
    },
  };
}
