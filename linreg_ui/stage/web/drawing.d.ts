// Panels and what is drawn on them. scene.py explains each field.

type Point = [number, number];
type Box = { left: number; top: number; right: number; bottom: number };
type Ruler = { title: string; range: number[]; ticks: [number, string][] };
type Frame = {
  box: Box;
  toPixel(p: ArrayLike<number>): Point;
  toData?(p: Point): Point;
  space?: { ranges: number[][]; walls: number[][]; rulers: Ruler[] };
};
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
