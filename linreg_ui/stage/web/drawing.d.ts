// Panels and what is drawn on them. scene.py explains each field.

type Point = [number, number];
type Box = { left: number; top: number; right: number; bottom: number };
type Ruler = { title: string; range: number[]; ticks: [number, string][] };
type Frame = {
  box: Box;
  toPixel(p: ArrayLike<number>): Point;
  toData?(p: Point): Point;
  space?: Space;
};
type Space = {
  ranges: number[][];
  walls: number[][];
  rulers: Ruler[];
  /** From the eye, along its line of sight. */
  distance(p: ArrayLike<number>): number;
};
/** What marks are drawn over. Their labels keep off its words and its dots. */
type Ground = { frame: Frame; taken: Box[]; dots: Point[] };
type Figure = { data: any[]; layout: any };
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
  crowd: boolean;
  minor: boolean;
  numbered: Live | null;
  pointer: boolean;
};
type HandleSpec = {
  label: string;
  at: Live;
  sets: Assignments;
  color: string;
  digits: number;
  eager: boolean;
  action: ActionSpec | null;
};
type PickerSpec = { key: string; points: Live; on_miss: ActionSpec | null; sets: Assignments };
type PanelSpec = {
  kind: "panel";
  key: string;
  title: Words;
  figure: string;
  in_3d: boolean;
  summary: Words;
  marks: Mark[];
  handles: HandleSpec[];
  picker: PickerSpec | null;
  caption: Words | null;
  wide: boolean;
  tall: boolean;
  include: Live[];
};
type Sheet = {
  pen: CanvasRenderingContext2D;
  box: Box;
  unit: number;
  paper: string;
  labels: import("./labels.js").Labels;
};
