import type { ResvgRenderOptions } from "@resvg/resvg-js";
import { InputError, messageOf } from "../../core/errors.js";
import { stampOf, stampPng } from "./stamp.js";
import { FONT } from "./theme.js";

export const FIGURE_FORMATS = ["png", "pdf"] as const;
export type FigureFormat = (typeof FIGURE_FORMATS)[number];

/** Makes the contents of the file `name` from a figure. */
export type Convert = (svg: string, name: string) => Promise<Buffer>;

/** About 300 dots an inch at the figure's own size. */
const ZOOM = 3;
const SAMPLE = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><text y="15" font-family="${FONT}">A1</text></svg>`;

/** Throws if this machine cannot make a whole figure. */
export async function converterTo(format: FigureFormat, font: ResvgRenderOptions["font"] = {}): Promise<Convert> {
  const { renderAsync, Resvg } = await import("@resvg/resvg-js").catch((error: unknown) => {
    const reason = messageOf(error).split("\n")[0];
    throw new InputError(
      `--${format} needs @resvg/resvg-js, which did not load (${reason}). Reinstall, or leave out --${format}.`,
    );
  });
  const options: ResvgRenderOptions = { font, fitTo: { mode: "zoom", value: ZOOM }, logLevel: "off" };
  // With no font, resvg leaves out all text and says nothing.
  if ((await renderAsync(SAMPLE, options)).pixels.every((byte) => byte === 0)) {
    throw new InputError(
      `--${format} found no font for the figures' text. Install one, such as fonts-dejavu-core, or leave out --${format}.`,
    );
  }
  if (format === "png") return async (svg, name) => stampPng((await renderAsync(svg, options)).asPng(), name);
  const { toPdf } = await import("./pdf.js");
  return (svg, name) => {
    // resvg turns text into outlines, so a name in any script survives, and a publisher finds no font missing.
    const outlined = new Resvg(svg, options);
    return toPdf(outlined.toString(), outlined, stampOf(name));
  };
}
