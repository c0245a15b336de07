// The scene as linreg_ui/stage/encode.py sends it. scene.py and controls.py explain each field.

type Numbers = Float64Array | Float32Array;
type Tensor = { data: Numbers; shape: number[] };
type Live = number | { node: number };
type Operation = [name: string, ...operands: any[]];
type Setting = number | string | boolean | null | (number | string)[];
type Changes = Record<string, Setting>;
type Assignments = Record<string, Setting | Live>;

type TextSpec = { kind: "text"; html: string; slots: Record<string, Words> };
type EitherSpec = { kind: "either"; index: Live; options: Words[] };
type NumberSpec = { kind: "num"; value: Live; digits: number; style: string };
type Words = string | TextSpec | EitherSpec | NumberSpec;

type ActionSpec = { name: string; values: Assignments };
type Rule = { low: number; high: number; whole: boolean; refusal: string };
type Control = {
  key: string;
  label: string;
  sets: Assignments;
  local: boolean;
  action: ActionSpec | null;
};
type SliderSpec = Control & {
  kind: "slider";
  stops: (number | string)[] | null;
  span: [number, number, number] | null;
  ticks: { at: number; label: Words; color: string }[];
  shown: Words | null;
  typed: boolean;
  rule: Rule | null;
  player: number;
  ahead: boolean;
};
type ToggleSpec = Control & { kind: "toggle" };
type FieldSpec = Control & {
  kind: "field";
  slot: number | null;
  shown: Live | null;
  rule: Rule | null;
};
type TextBoxSpec = Control & { kind: "textbox"; lines: number; placeholder: string; most: number };
type ChoiceSpec = Control & { kind: "choice"; options: [string, string][]; style: string };
type ButtonSpec = Control & { kind: "button"; when: Live | null; primary: boolean };
type LinkSpec = { kind: "link"; label: string; address: string; primary: boolean };
type TaskSpec = { kind: "task"; key: string; words: Words; done: Live };
type SoundSpec = { kind: "sound"; label: string; samples: Live; rate: number };
type ReadoutSpec = { kind: "readout"; key: string; label: string; body: Words };
type RowsSpec = {
  kind: "rows";
  key: string;
  label: string;
  header: string[];
  cells: Live;
  digits: number[];
  last: Words[];
};
type SentenceSpec = { kind: "sentence"; body: Words };
type WidgetSpec = { kind: "widget"; key: string; module: string; values: any };
type RowSpec = { kind: "row"; items: Item[] };
type FoldSpec = { kind: "fold"; label: string; items: Item[] };
type MenuSpec = { kind: "menu"; key: string; label: string; detail: string; items: Item[] };
type CardSpec = {
  kind: "card";
  key: string;
  title: Words;
  items: Item[];
  wide: boolean;
  tall: boolean;
};
type Item =
  | Exclude<Words, string>
  | (SliderSpec | ToggleSpec | FieldSpec | TextBoxSpec | ChoiceSpec | ButtonSpec)
  | (LinkSpec | TaskSpec | SoundSpec | ReadoutSpec | RowsSpec | SentenceSpec | WidgetSpec)
  | (RowSpec | FoldSpec | MenuSpec | CardSpec | PanelSpec);

type Scene = {
  title: string;
  layout: string;
  intro: Words;
  headline: Words | null;
  panels: Item[];
  side: Item[];
  footer: Item[];
  tasks: Item[];
  folds: Item[];
};
type Join = { address: string; code: string };
type Chrome = {
  words: Record<string, string>;
  glossary: Record<string, string>;
  language: string;
  notices: string[];
  /** Why values in the address gave way to their defaults. */
  refusals: string[];
  topics: Item[];
  menus: Item[];
  banner: Item[];
  next: Item[];
  owners: Record<string, [owner: string, tied: boolean]>;
  /** For a page, the owner of the settings that it shares with another. */
  shares: Record<string, string>;
  downloads: [address: string, label: string][];
  reads_files: boolean;
  embeddable?: boolean;
  join?: Join | null;
};
type Address = import("./address.js").Address;
type Show = {
  address: Address;
  scene: Scene;
  chrome: Chrome;
  values: Changes;
  nodes: Operation[];
  arrays: Map<string, Tensor>;
  sliders: Map<string, SliderSpec>;
  /** Settings that the scene follows: by itself; between their stops; but for some sentences. */
  local: Set<string>;
  betweenStops: Set<string>;
  approximate: Set<string>;
};
/** The settings in which an address differs from a scene's: those that it follows, and the rest. */
type Match = { level: number; drawn: Changes; awaited: Changes };

type Action = { name: string; values: Record<string, unknown> };
type SentAction = Action & { id: string; address: string };
type Kept = { version: number; text: string | null; lasting: boolean };
type LabRequest = {
  id: string;
  addresses: string[];
  actions: SentAction[];
  held: string[];
  locale: string;
  kept: Record<string, number>;
  given: Record<string, string | null>;
};
type Reply = {
  shows: Show[];
  ack: string;
  notices: string[];
  needs: string[];
  keep: Record<string, Kept>;
  /** What the actions changed that holds on every page. */
  everywhere: Changes;
  new_columns: boolean;
};

type Bar = {
  base: string;
  href(address: Address): string;
  read(): Address;
  write(address: Address, isNew: boolean): void;
  onMove(load: () => void): void;
};
type Store = { get(name: string): any; set(name: string, value: unknown): void };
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
