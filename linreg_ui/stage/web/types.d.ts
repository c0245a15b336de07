// The scene as linreg_ui/stage/encode.py sends it. scene.py and controls.py explain each field.

type Numbers = Float64Array | Float32Array;
type Tensor = { data: Numbers; shape: number[] };
type Live = number | { node: number };
type Operation = [name: string, ...operands: any[]];
type Setting = number | string | boolean | null | (number | string)[];
type Changes = Record<string, Setting>;
type Assignments = Record<string, Setting | Live>;
type Point = [number, number];
type Box = { left: number; top: number; right: number; bottom: number };
type Ruler = { title: string; range: Point; ticks: [number, string][] };
type Frame = {
  box: Box;
  toPixel: (p: ArrayLike<number>) => Point;
  toData?: (p: Point) => Point;
  /** In 3D. Nothing is drawn beyond the walls, which stand a little outside the ranges. */
  space?: { ranges: number[][]; walls: number[][]; rulers: Ruler[] };
};

type TextSpec = { kind: "text"; html: string; slots: Record<string, Words> };
type EitherSpec = { kind: "either"; index: Live; options: Words[] };
type NumberSpec = { kind: "num"; value: Live; digits: number; style: string };
type Words = string | TextSpec | EitherSpec | NumberSpec;

type Control = { key: string; label: string; sets: Assignments };
type SliderSpec = Control & {
  kind: "slider";
  stops: (number | string)[] | null;
  span: [number, number, number] | null;
  ticks: { at: number; label: string; color: string }[];
  shown: Words | null;
  typed: boolean;
  eager: boolean;
  player: boolean;
};
type ToggleSpec = Control & { kind: "toggle" };
type FieldSpec = Control & { kind: "field"; slot: number | null; shown: Live | null };
type ChoiceSpec = Control & { kind: "choice"; options: [string, string][]; style: string };
type ButtonSpec = { kind: "button"; label: string; sets: Assignments; action: string };
type SoundSpec = { kind: "sound"; label: string; samples: Live; rate: number };
type RowSpec = { kind: "row"; items: Item[] };
type FoldSpec = { kind: "fold"; label: string; items: Item[] };
type CardSpec = { kind: "card"; key: string; title: string; body: Words; wide: boolean };
type Item =
  | Exclude<Words, string>
  | SliderSpec
  | ToggleSpec
  | FieldSpec
  | ChoiceSpec
  | ButtonSpec
  | SoundSpec
  | RowSpec
  | FoldSpec
  | CardSpec
  | PanelSpec;

type Mark = {
  shape: "path" | "line" | "segments" | "squares" | "arrow" | "area" | "points";
  points: Live;
  color: Words;
  to: Live | null;
  upto: Live | null;
  when: Live | null;
  label: Words | null;
  label_at: Live | null;
  symbol: string;
  width: number;
  dashed: boolean;
  opacity: number;
};
type HandleSpec = {
  label: string;
  at: Live;
  sets: Assignments;
  color: string;
  digits: number;
  eager: boolean;
  action: string;
};
type PanelSpec = {
  kind: "panel";
  key: string;
  title: string;
  figure: string;
  summary: Words;
  marks: Mark[];
  handles: HandleSpec[];
  picker: { key: string; points: Live; on_miss: string } | null;
  caption: Words | null;
  tall: boolean;
  in_3d: boolean;
  wide: boolean;
};

type Scene = {
  title: string;
  hint: string;
  verdict: Words | null;
  panels: Item[];
  side: Item[];
  footer: Item[];
  folds: Item[];
};
type Beat = { count: string; question: string; answer: string; back: string; next: string };
type Chrome = {
  words: Record<string, string>;
  language: string;
  present: boolean;
  notices: string[];
  beat: Beat | null;
  query: string;
  ack: string;
  downloads?: [address: string, label: string][];
  join: { address: string; code: string } | null;
};
type Show = {
  scene: Scene;
  chrome: Chrome;
  values: Changes;
  nodes: Operation[];
  arrays: Map<string, Tensor>;
};

type Action = { name: string; at?: Point };
/** Where changes go: to Python, or to the scenes stored in an exported file. */
type Link = {
  online: boolean;
  unconfirmed: Map<string, Setting>;
  note(changes: Changes): void;
  send(action?: Action): void;
};
type View = {
  node: HTMLElement;
  draw?(): void;
  /** The text on a panel, which a slow device updates less often than the plot. */
  write?(): void;
  describe?(): void;
  update?(spec: any): void;
  remove?(): void;
};
type Theme = import("./theme.js").Theme;
type Stage = import("./stage.js").Stage;
