import { useLayoutEffect, useRef, useState } from "preact/hooks";
import uPlot from "uplot";

import { isDark } from "../shell/theme";
import { count, percent, timeTaken } from "./figures";

const HEIGHT = 150;
const FONT = "11px system-ui, sans-serif";
const STEPS = [0, 1, 2, 3, 4, 5, 6].flatMap((power) => [1, 2, 5].map((step) => step * 10 ** power));
const PLACE_STEPS = [1, 2, 3, 4, 6, 7, 14, 30, 60, 120, 365];
const TIME_STEPS = [1, 5, 15, 30, 60, 120, 300, 600, 1800, ...STEPS.map((hours) => hours * 3600)];

/** `least` is the lowest that the top of the axis goes. */
const UNITS = {
  count: { format: count, steps: STEPS, least: 2, width: 44 },
  share: { format: percent, steps: [0.05, 0.1, 0.25, 0.5], least: 0.3, width: 44 },
  seconds: { format: timeTaken, steps: TIME_STEPS, least: 10, width: 68 },
};

interface Series {
  name: string;
  values: (number | null)[];
  /** One of the theme's colours. */
  colour: "accent" | "sales" | "bad" | "soft";
  look?: "bars" | "dashed";
}

interface Props {
  title: string;
  /** What each value is for: a day, or an hour. */
  places: string[];
  series: Series[];
  unit: keyof typeof UNITS;
}

function optionsOf({ places, series, unit }: Props, box: HTMLElement): uPlot.Options {
  const style = getComputedStyle(box);
  const themed = (name: string) => style.getPropertyValue(`--${name}`);
  const { format, steps, least, width } = UNITS[unit];
  const axis = { stroke: themed("soft"), font: FONT, ticks: { show: false } };
  const top = (most: number) => Math.min(Math.max(most * 1.1, least), unit === "share" ? 1 : Infinity);
  return {
    width: box.clientWidth,
    height: HEIGHT,
    padding: [10, 16, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false } },
    scales: {
      x: { time: false, range: [-0.5, places.length - 0.5] },
      y: { range: (_plot, _least, most) => [0, top(most)] },
    },
    axes: [
      {
        ...axis,
        size: 24,
        space: places.length > 365 ? 100 : 60,
        incrs: PLACE_STEPS,
        grid: { show: false },
        values: (_, ticks) => ticks.map((at) => places[at] ?? ""),
      },
      {
        ...axis,
        size: width,
        space: 26,
        incrs: steps,
        grid: { stroke: themed("line"), width: 1 },
        values: (_, ticks) => ticks.map((value) => format(value)),
      },
    ],
    series: [
      {},
      ...series.map(({ colour, look }): uPlot.Series => {
        const stroke = themed(colour);
        const points = { show: false };
        if (look === "bars")
          return { fill: stroke, width: 0, points, paths: uPlot.paths.bars?.({ size: [0.7, 28] }) };
        if (look === "dashed") return { stroke, dash: [5, 5], points };
        return {
          stroke,
          width: 2,
          spanGaps: true,
          points: { show: true, size: places.length > 60 ? 3 : 6, fill: stroke },
        };
      }),
    ],
  };
}

export function Chart({ title, places, series, unit }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<number | null>(null);
  const dark = isDark.value;
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const plot = new uPlot(
      {
        ...optionsOf({ title, places, series, unit }, element),
        hooks: { setCursor: [({ cursor }) => setPointed(cursor.idx ?? null)] },
      },
      [places.map((_, index) => index), ...series.map(({ values }) => values)],
      element,
    );
    const resizes = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height: HEIGHT }));
    resizes.observe(element);
    return () => {
      resizes.disconnect();
      plot.destroy();
    };
  }, [title, places, series, unit, dark]);
  return (
    <div class="chart">
      <div ref={box} role="img" aria-label={title} />
      <p class="row hint legend">
        {series.map(({ name, values, colour, look }) => {
          const value = pointed === null || look === "dashed" ? null : (values[pointed] ?? null);
          return (
            <span data-colour={colour} data-look={look}>
              {name} {value !== null && <strong>{UNITS[unit].format(value)}</strong>}
            </span>
          );
        })}
        {pointed !== null && places[pointed]}
      </p>
    </div>
  );
}
