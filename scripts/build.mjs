// Plain JavaScript, because it runs before anything is compiled.
import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build, buildSync } from "esbuild";

/** Large, and loaded only by those who need them. They also look for files or modules of their own. */
const UNBUNDLED = ["@anthropic-ai/sdk", "@google/genai", "@resvg/resvg-js", "undici", "vega", "vega-lite"];

/** @type {(inputs: string[]) => string} */
function licenceNotices(inputs) {
  const folders = new Set(inputs.flatMap((file) => file.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    if (files.length === 0 && !license) throw new Error(`${name} states no licence. Add it to UNBUNDLED.`);
    const texts = files.map((file) => readFileSync(`${folder}/${file}`, "utf8").trim());
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  return `${["olympiq's built files include code from these packages.", ...notices].join("\n\n-----\n\n")}\n`;
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
const { status } = spawnSync(process.execPath, ["node_modules/typescript/bin/tsc"], { stdio: "inherit" });
if (status !== 0) process.exit(status ?? 1);
// The library stays as tsc wrote it. The command is bundled, because loading hundreds of modules slows its start.
const { FLAGS } = await import("../dist/cli/flags.js");
// With the flags as data, --help loads none of the code that declares them.
const precomputedFlags = {
  name: "precomputed-flags",
  setup: ({ onLoad }) =>
    onLoad({ filter: /src[\\/]cli[\\/]flags\.ts$/ }, () => ({
      contents: `export const FLAGS = ${JSON.stringify(FLAGS)};`,
    })),
};
rmSync("dist/cli", { recursive: true });
// The command and the library share one bundle for PDF. Its libraries' browser builds read no files of their own.
const pdf = await build({
  entryPoints: ["src/render/charts/pdf.ts"],
  outdir: "dist/render/charts",
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
});
const sharedPdf = {
  name: "shared-pdf",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/pdf\.js$/ }, () => ({ path: "../render/charts/pdf.js", external: true })),
};
const { metafile } = await build({
  entryPoints: ["src/cli/main.ts"],
  outdir: "dist/cli",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: UNBUNDLED,
  // Bundled CommonJS packages still require Node's own modules.
  banner: {
    js: 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);',
  },
  metafile: true,
  plugins: [precomputedFlags, sharedPdf],
});
writeFileSync("dist/cli/LICENSES.txt", licenceNotices(Object.keys({ ...metafile.inputs, ...pdf.metafile.inputs })));
// The script and styles that report.html embeds.
const page = buildSync({
  entryPoints: ["src/render/page/browser/main.tsx", "src/render/page/browser/style.css"],
  outdir: "dist/page",
  bundle: true,
  minify: true,
  target: ["chrome100", "firefox100", "safari15.4"],
  banner: {
    js: "/*! Includes Preact. Copyright (c) 2015-present Jason Miller. MIT License: https://opensource.org/license/mit */",
  },
  metafile: true,
});
writeFileSync("dist/page/LICENSES.txt", licenceNotices(Object.keys(page.metafile.inputs)));
chmodSync("dist/cli/main.js", 0o755);
writeFileSync("dist/.built", "");
