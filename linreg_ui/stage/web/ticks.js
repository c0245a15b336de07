// The numbers along a flat axis, for whatever range it has now. They follow Plotly's rules, so that
// nothing moves when it takes over from a draft. tests/browser compares the two.

const GROUPED = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 15 });

/** @param {number} value */
const writtenOut = (value) => GROUPED.format(value + 0).replace("-", "−");
/** @param {number} power */
const tenTo = (power) => `10${[...String(power)].map((c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[+c] ?? "⁻").join("")}`;

/** @type {(range: number[], step: number) => number[]} */
function multiples([low, high], step) {
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.min(Math.floor(high / step + 1e-9) - first + 1, 100);
  return Array.from({ length }, (_, i) => step * (first + i));
}

/** @type {(axis: any) => Ruler["ticks"]} */
function linear({ range, dtick, nticks, minexponent }) {
  const least = (range[1] - range[0]) / nticks;
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = dtick ?? decade * ([2, 5].find((n) => n > least / decade) ?? 10);
  const power = Math.floor(Math.log10(Math.max(...range.map(Math.abs))) + 0.01);
  const [unit, tail] = Math.abs(power) > minexponent ? [10 ** power, `×${tenTo(power)}`] : [1, ""];
  return multiples(range, step).map((at) => [at, at ? writtenOut(at / unit) + tail : "0"]);
}

/** @type {(axis: any) => Ruler["ticks"]} */
function logarithmic({ range: [low, high], dtick, tickformat }) {
  if (dtick !== "D2") {
    return multiples([low, high], dtick).map((power) => {
      const plain = tickformat || power === 0 || power === 1;
      return [10 ** power, plain ? writtenOut(10 ** power) : tenTo(power)];
    });
  }
  return multiples([low - 1, high], 1)
    .flatMap((power) => [1, 2, 5].map((n) => n * 10 ** power))
    .map((at) => [at, at >= 1e-6 && at < 1e6 ? writtenOut(at) : at.toExponential(0)]);
}

/** @type {(axis: any) => Ruler["ticks"]} Some may lie beyond its range. */
export function ticksOf(axis) {
  if (axis.visible === false || axis.showticklabels === false) return [];
  if (axis.tickvals) return [...axis.tickvals].map((at, i) => [at, axis.ticktext[i]]);
  return axis.type === "log" ? logarithmic(axis) : linear(axis);
}

/**
 * Choose what depends on a layout's ranges: the spacing along a log axis, and room for the numbers.
 * @param {any} layout
 */
export function fitTicks({ xaxis, yaxis, margin, font }) {
  for (const axis of [xaxis, yaxis].filter(({ type }) => type === "log")) {
    const [low, high] = axis.range;
    const few = { dtick: "D2", minorloglabels: "complete", tickformat: ",~g" }; // at 1, 2 and 5
    const tickformat = low >= -5 && high <= 7 ? ",~f" : "";
    const dtick = Math.max(1, Math.round((high - low) / 5));
    Object.assign(axis, high - low < 2 ? few : { dtick, tickformat });
  }
  // Enough that Plotly need not widen it, which would move what a draft has drawn.
  const letters = Math.max(4, ...ticksOf(yaxis).map(([, text]) => text.length));
  if (yaxis.visible !== false) margin.l = (0.59 * letters + 2.35) * font.size;
}
