import type { Config } from "vega-lite";

/** Okabe and Ito's colours. Shape and position repeat whatever the colours say. */
export const BLUE = "#0072b2";
export const SKY_BLUE = "#56b4e9";
export const VERMILION = "#d55e00";
export const PALETTE = [BLUE, VERMILION, "#009e73", "#cc79a7", "#e69f00", SKY_BLUE, "#000000"];
/** Seven colours and six shapes give 42 pairs before one repeats. */
export const SHAPES = ["circle", "diamond", "square", "triangle-up", "cross", "triangle-down"];
export const INK = "#1b1f24";
export const MUTED = "#57606a";
const RULE = "#e3e6ea";

/** Unquoted, because resvg passes over a quoted name and may then draw with any font. */
export const FONT = "Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif";

/** `narrow` is for the page on a phone. */
export type Layout = "wide" | "narrow";

export const THEME: Config = {
  font: FONT,
  background: "#ffffff",
  padding: 14,
  aria: false,
  view: { stroke: null },
  title: { anchor: "start", color: INK, fontSize: 14, offset: 10, subtitleColor: MUTED, subtitleFontSize: 11 },
  header: { title: null, labelColor: INK, labelFontSize: 12, labelFontWeight: "bold", labelPadding: 6 },
  legend: {
    title: null,
    orient: "bottom",
    offset: 10,
    labelLimit: 0,
    labelColor: INK,
    labelFontSize: 12,
    symbolOpacity: 1,
  },
  axis: {
    domain: false,
    ticks: false,
    gridColor: RULE,
    labelColor: INK,
    labelFontSize: 11,
    labelLimit: 0,
    labelPadding: 6,
    titleColor: MUTED,
    titleFontSize: 11,
    titleFontWeight: "normal",
  },
};

/** An axis from 0 to 100. */
export const PERCENT = {
  type: "quantitative" as const,
  scale: { domain: [0, 100] },
  axis: { values: [0, 25, 50, 75, 100] },
};

/** A chart as SVG, in each layout. */
export type Drawing = Record<Layout | "name", string>;
