import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/core/errors.js";
import { converterTo } from "../../src/render/charts/convert.js";
import { drawer } from "../../src/render/charts/svg.js";
import { shorten, wrap } from "../../src/render/charts/text.js";

test.each(["png", "pdf"])("with no font, %s is refused rather than drawn without its text", async (format) => {
  const refusal = await converterTo(format, { loadSystemFonts: false }).catch((error) => error);
  expect(refusal).toBeInstanceOf(InputError);
  expect(refusal.message).toContain("no font");
});

test("a fault while drawing is thrown, not left as half a figure", async () => {
  const draw = drawer({
    data: { values: [{}] },
    transform: [{ calculate: "datum.missing.part", as: "text" }],
    mark: "text",
    encoding: { text: { field: "text" } },
  });
  await expect(draw()).rejects.toThrow("part");
});

test("a long name keeps both ends, and loses what XML forbids", () => {
  expect(shorten("a-very-long-model-name (limit-40)", 21)).toBe("a-very-lon…(limit-40)");
  expect(shorten("a\u0000b\ud800c\u202ed🥇", 21)).toBe("a b c d🥇");
});

test("wrapping loses no letter and makes no line too long", () => {
  const text = fc.string({ unit: fc.constantFrom(..."aab  \n🥇"), maxLength: 80 });
  const property = fc.property(text, fc.integer({ min: 1, max: 20 }), (words, width) => {
    const lines = wrap(words, width);
    expect(lines.join("").replace(/\s/g, "")).toBe(words.replace(/\s/g, ""));
    expect(lines.filter((line) => [...line].length > width)).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});
