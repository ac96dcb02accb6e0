import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { writeFailure } from "../../files/write.js";

export const MATRIX_FOLDER = "matrices";

/** Each figure carries its own file name, so that a later report can tell it from a user's file or renamed copy. */
export function stampOf(name: string): string {
  return `olympiq report: ${name};`;
}

export function stampSvg(svg: string, name: string): string {
  return svg.replace("<svg ", () => `<svg data-made-by="${stampOf(name)}" `);
}

/** The signature and the IHDR chunk, which must come first. */
const PNG_HEAD = 33;

export function stampPng(png: Buffer, name: string): Buffer {
  const body = Buffer.from(`tEXtSoftware\0${stampOf(name)}`, "latin1");
  const chunk = Buffer.alloc(body.length + 8);
  chunk.writeUInt32BE(body.length - "tEXt".length);
  body.copy(chunk, 4);
  chunk.writeUInt32BE(crc32(body), body.length + 4);
  return Buffer.concat([png.subarray(0, PNG_HEAD), chunk, png.subarray(PNG_HEAD)]);
}

/** Removes an earlier report's figures that this one does not replace, since they would pass for current, and names them. */
export function removeStaleFigures(out: string, current: string[]): string[] {
  const removed: string[] = [];
  for (const prefix of ["", `${MATRIX_FOLDER}/`]) {
    const folder = join(out, prefix);
    try {
      for (const file of existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []) {
        const name = prefix + file.name;
        if (!file.isFile() || !/\.(svg|png|pdf)$/.test(name) || current.includes(name)) continue;
        if (!readFileSync(join(out, name)).includes(stampOf(name))) continue;
        rmSync(join(out, name));
        removed.push(name);
      }
    } catch (error) {
      throw writeFailure(folder, error);
    }
  }
  return removed;
}
