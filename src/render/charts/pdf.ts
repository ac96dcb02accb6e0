/** The build bundles this file with its libraries, which as dependencies would add 14 MB to an install. */

import PDFDocument from "pdfkit";
import addSvg from "svg-to-pdfkit";

const POINTS_PER_PIXEL = 0.75;

/** One page of the figure's size. `svg` must have its text as outlines, since no font is loaded. */
export function toPdf(svg: string, pixels: { width: number; height: number }, creator: string): Promise<Buffer> {
  const [width, height] = [pixels.width * POINTS_PER_PIXEL, pixels.height * POINTS_PER_PIXEL];
  // A fixed date gives the same bytes for the same figure.
  const info = { Creator: creator, CreationDate: new Date(0) };
  const document = new PDFDocument({ size: [width, height], margin: 0, font: "", info });
  addSvg(document, svg, 0, 0, { width, height });
  const pieces: Buffer[] = [];
  document.on("data", (piece: Buffer) => pieces.push(piece));
  return new Promise((resolve) => document.on("end", () => resolve(Buffer.concat(pieces))).end());
}
