import { readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { filesIn } from "./support/cli.js";

const SOURCE = fileURLToPath(new URL("../src", import.meta.url));
const nameOf = (file) =>
  relative(SOURCE, file)
    .replaceAll(sep, "/")
    .replace(/\.(js|tsx)$/, ".ts");

const sources = filesIn(SOURCE)
  .filter((file) => /\.tsx?$/.test(file))
  .map((file) => {
    const text = readFileSync(file, "utf8");
    const imports = Array.from(text.matchAll(/(?:from |import\()"(\.[^"]+)"/g), ([, to]) =>
      nameOf(join(dirname(file), to)),
    );
    return { name: nameOf(file), text, imports };
  });
const namesWhere = (holds) => sources.filter(holds).map(({ name }) => name);

test("no files import each other in a circle, even for a type", () => {
  let left = sources;
  expect(left.flatMap(({ imports }) => imports).length).toBeGreaterThan(500);
  // Peel off the files that import none of those left. Only circles, and what leads to them, remain.
  for (let size = 0; size !== left.length; ) {
    size = left.length;
    const names = new Set(left.map(({ name }) => name));
    left = left.filter(({ imports }) => imports.some((name) => names.has(name)));
  }
  expect(left.map(({ name }) => name)).toEqual([]);
});

test("the ground floor imports nothing from above", () => {
  const isGround = (name) => /^(core|stats|files)\//.test(name);
  expect(namesWhere(({ name, imports }) => isGround(name) && !imports.every(isGround))).toEqual([]);
});

test("only the lists and the library's functions name a particular suite", () => {
  const importers = namesWhere(
    ({ name, imports }) => !/^(suites|api)\//.test(name) && imports.some((to) => /^suites\/\w+\//.test(to)),
  );
  expect(importers.sort()).toEqual(["index.ts", "kinds.ts", "registry.ts"]);
});

test("only the Olympic suite knows of medals", () => {
  const folders = namesWhere(({ text }) => /\b(medal|silver|bronze|boycotted|runner-up)s?\b/i.test(text)).map((name) =>
    name.split("/", 2).join("/"),
  );
  expect(new Set(folders)).toEqual(new Set(["suites/olympics"]));
});

test("only the command line prints or exits", () => {
  const noisy = namesWhere(
    ({ name, text }) => !name.endsWith("-main.ts") && /process\.(stdout|stderr|exit\b)|console\./.test(text),
  );
  expect(new Set(noisy.map((name) => name.split("/")[0]))).toEqual(new Set(["cli"]));
});
