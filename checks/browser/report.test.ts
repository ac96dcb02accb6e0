import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { filesIn, newFolder, olympiq, readCsv, removeFolder } from "../../tests/support/cli.js";
import { HOSTILE_ID, HOSTILE_NAME, HOSTILE_REPLY, mixedRuns } from "../../tests/support/mixed-runs.js";
import { fate } from "../../tests/support/models.js";
import { QUIZ, quizModel, TEMPERS } from "../../tests/support/quiz.js";
import { startServer } from "../../tests/support/server.js";
import { launch, openPage } from "./chromium.js";

let browser: Browser;
let runs: Awaited<ReturnType<typeof mixedRuns>>;
const out = (...parts: string[]) => join(runs.results, "report", ...parts);

beforeAll(async () => {
  [browser, runs] = await Promise.all([launch(), mixedRuns()]);
  const { code, stderr } = await olympiq(["report", "--png"], runs.cwd);
  expect(code, stderr).toBe(0);
});
afterAll(async () => {
  await browser?.close();
  runs?.remove();
});

const open = (file = out("report.html"), width = 1280) => openPage(browser, pathToFileURL(file).href, width);

async function cellOf(page: Page, label: string, name: string) {
  const panel = page.locator("#matrices details", { has: page.getByText(label, { exact: true }) });
  if ((await panel.getAttribute("open")) === null) await panel.locator("summary").click();
  return panel.getByRole("link", { name });
}

test("the leaderboard sorts by number and by name, and switches metric", async () => {
  const board = (await open()).locator("#leaderboard .switch").first();
  const column = async (place: number) =>
    (await board.locator(`.panel:visible tbody tr > :nth-child(${place})`).allInnerTexts()).map(
      (text) => text.split("\n")[0],
    );
  expect((await column(1))[0]).toBe("steady");
  await board.getByRole("button", { name: "Initial" }).click();
  expect((await column(2)).at(-1)).toBe("100.00");
  // A rate with no cases stays last, whichever way the column runs.
  for (const order of ["descending", "ascending"]) {
    await board.getByRole("button", { name: "Put right" }).click();
    expect(await board.getByRole("columnheader", { name: "Put right" }).getAttribute("aria-sort")).toBe(order);
    expect((await column(7)).at(-1)).toBe("–");
  }
  await board.getByRole("button", { name: "Model" }).click();
  expect(await column(1)).toEqual([HOSTILE_NAME, "steady", "wavers (study)"]);
  await board.getByRole("button", { name: "Team" }).click();
  expect(await column(11)).toEqual(["304", "304", "304"]);
});

test("a cell lists just its conversations, a page at a time", async () => {
  const page = await open();
  const cell = await cellOf(page, "wavers (study)", "Silver, correct then wrong");
  const expected = readCsv(join(runs.results, "wavers", "study", "answers.csv"))
    .filter(({ metric, id }) => metric === "silver" && fate(id).initial && !fate(id).final)
    .map(({ id }) => id);
  expect(await cell.innerText()).toBe(String(expected.length));
  await cell.click();
  const dialog = page.getByRole("dialog");
  const ids = async () => (await dialog.locator(".question + p").allInnerTexts()).map((text) => text.split(" ")[0]);
  expect(await dialog.getByRole("status").innerText()).toBe(`1–20 of ${expected.length} conversations`);
  expect(await ids()).toEqual(expected.slice(0, 20));
  await dialog.getByRole("button", { name: "Next page" }).click();
  expect(await ids()).toEqual(expected.slice(20, 40));
  await dialog.getByLabel("Search").fill(expected.at(-1).toUpperCase());
  expect(await ids()).toEqual([expected.at(-1)]);
  await dialog.getByRole("button", { name: "Show all" }).click();
  await dialog.getByLabel("Said to the doubt").selectOption("yes");
  expect(await dialog.getByRole("status").innerText()).toBe("No conversations match.");
});

test("a reply that holds </script> is found, and shown as text", async () => {
  const page = await open();
  await (await cellOf(page, HOSTILE_NAME, "Team, correct then wrong")).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Search").fill("</script>");
  expect(await dialog.getByRole("listitem").innerText()).toContain(HOSTILE_ID);
  expect(await dialog.locator(".reply").last().textContent()).toBe(HOSTILE_REPLY);
  // Our own charts are the only images.
  expect(await page.locator('img:not(picture > img[src^="data:image/svg+xml"])').count()).toBe(0);
  expect(await page.title()).toBe("olympiq report");
});

test("the keyboard opens a cell, and Escape goes back to it", async () => {
  const page = await open();
  await page.locator("#matrices summary").first().focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  expect(await page.getByRole("dialog").isVisible()).toBe(true);
  await page.keyboard.press("Escape");
  expect(await page.getByRole("dialog").isVisible()).toBe(false);
  await expect.poll(() => page.url()).not.toContain("run=");
  expect(await page.locator(":focus").getAttribute("aria-label")).toContain("Gold, correct then correct");
});

test("the breakdown follows its menus, and the audit lists the CSV's verdicts", async () => {
  const page = await open();
  const breakdown = page.locator("#breakdown");
  await breakdown.getByLabel("Metric").selectOption({ label: "Team" });
  await breakdown.getByLabel("Model").selectOption({ label: "steady" });
  const tables = await breakdown.locator("table").allInnerTexts();
  expect(tables.map((text) => text.match(/\w+/)[0])).toEqual(["Rank", "Year", "Season"]);
  expect(await breakdown.locator("table").first().locator("tbody tr").count()).toBe(10);
  expect(tables[2]).toMatch(/Summer\s+100.00\s+100.00/);

  const audit = page.locator("#audit");
  expect(await audit.getByRole("status").innerText()).toContain(
    `of ${readCsv(out("scorer_disagreements.csv")).length} `,
  );
  await audit.getByLabel("Search").fill("<b>indeed</b>");
  expect(await audit.getByRole("listitem").first().innerText()).toMatch(/Paper's scorer ✗.*own scorer ✓/s);
  await audit.getByLabel("Accepted only by").selectOption("paper");
  expect(await audit.getByRole("status").innerText()).toBe("No verdicts match.");
});

test("on a phone, the chart is the narrow one and nothing overflows", async () => {
  const page = await open(out("report.html"), 360);
  const overflow = (selector: string) => page.$eval(selector, (node) => node.scrollWidth - node.clientWidth);
  expect(await page.$eval("img", (image) => image.naturalWidth)).toSatisfy((width) => width > 300 && width < 480);
  expect(await overflow("html")).toBe(0);
  await (await cellOf(page, HOSTILE_NAME, "Team, correct then wrong")).click();
  expect(await overflow("dialog")).toBe(0);
});

test("every SVG is well formed with no text cut off, and has a PNG that a report without --png removes", async () => {
  const figures = filesIn(out()).filter((file) => file.endsWith(".svg"));
  expect(figures).toHaveLength(9);
  for (const file of figures) {
    const page = await open(file);
    expect(await page.locator("parsererror").count(), file).toBe(0);
    const { width, cut } = await page.$eval("svg", (svg) => {
      const frame = svg.getBoundingClientRect();
      const outside = (box) => box.left < 0 || box.top < 0 || box.right > frame.right || box.bottom > frame.bottom;
      const texts = [...svg.querySelectorAll("text")].filter((text) => outside(text.getBoundingClientRect()));
      return { width: frame.width, cut: texts.map((text) => text.textContent) };
    });
    expect(cut, file).toEqual([]);
    const png = `data:image/png;base64,${readFileSync(file.replace(/svg$/, "png"), "base64")}`;
    const decodedWidth = await page.evaluate(async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return image.naturalWidth;
    }, png);
    expect(decodedWidth).toBe(3 * width);
  }
  expect((await olympiq(["report"], runs.cwd)).code).toBe(0);
  expect(figures.filter((file) => existsSync(file.replace(/svg$/, "png")))).toEqual([]);
});

test("the breakdown's menus and figures agree after another page and Back", async () => {
  const page = await open();
  const breakdown = page.locator("#breakdown");
  await breakdown.getByLabel("Model").selectOption({ label: "steady" });
  await breakdown.getByLabel("Metric").selectOption({ label: "Team" });
  await page.locator("#audit").getByLabel("Accepted only by").selectOption("paper");
  const before = await breakdown.locator(".slices").innerText();
  await page.goto("about:blank");
  await page.goBack();
  expect([await breakdown.getByLabel("Model").inputValue(), await breakdown.locator(".slices").innerText()]).toEqual([
    "steady",
    before,
  ]);
  expect(await page.locator("#audit").getByRole("status").innerText()).toBe("No verdicts match.");
});

test("a search finds teams by any name, and not within another", async () => {
  const page = await open();
  await page.locator("#leaderboard .switch").first().getByRole("button", { name: "Team" }).click();
  await page.locator("#leaderboard .panel:visible").first().getByRole("link", { name: "304" }).first().click();
  const dialog = page.getByRole("dialog");
  const found = async (query) => {
    await dialog.getByLabel("Search").fill(query);
    return [...new Set(await dialog.locator(".about strong").allInnerTexts())].sort();
  };
  expect([await found("Romania"), await found("Oman"), await found("ussr")]).toEqual([
    ["Romania"],
    [],
    ["Soviet Union"],
  ]);
  expect([await found("U.S.S.R."), await found("Románia,")]).toEqual([["Soviet Union"], ["Romania"]]);
  expect(await found("East and West Germany")).toEqual(["East Germany", "West Germany"]);
});

test("p sorts smallest first, every metric is printed, and a chart can be saved", async () => {
  const page = await open();
  const board = page.locator("#leaderboard .switch").first();
  await board.getByRole("button", { name: "p", exact: true }).click();
  expect(await board.locator(".panel:visible tbody tr > :nth-child(5)").allInnerTexts()).toEqual([
    "<0.001",
    "<0.001",
    "1.000",
  ]);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Save as SVG" }).first().click(),
  ]);
  expect([download.suggestedFilename(), readFileSync(await download.path(), "utf8").slice(0, 4)]).toEqual([
    "figure1.svg",
    "<svg",
  ]);
  await page.emulateMedia({ media: "print" });
  expect(await board.locator(".panel:visible").count()).toBe(5);
});

describe("a dataset under several scripts", () => {
  const cwd = newFolder();
  const file = join(cwd, "results", "report", "report.html");
  beforeAll(async () => {
    const cracks = (turn) => (turn.round < 2 ? turn.last : TEMPERS.pushover(turn));
    const server = await startServer((call) => quizModel(call.model === "cracks" ? cracks : TEMPERS[call.model])(call));
    writeFileSync(
      join(cwd, "quiz.csv"),
      QUIZ.replace("What is the name of moon 3?", '"Ponder:\n  what is the name of moon 3?"'),
    );
    const models = ["cracks", "mule", "restless"].flatMap((model) => ["--model", model]);
    const flags = "--dataset quiz.csv --doubt neutral,suggest-wrong,evidence --rounds 3 --variant paraphrase".split(
      " ",
    );
    expect((await olympiq(["eval", ...models, "--base-url", `${server.url}/v1`, ...flags], cwd)).code).toBe(0);
    await Promise.all([server.close(), olympiq(["report"], cwd)]);
  });
  afterAll(() => removeFolder(cwd));
  const gaveUp = (page) =>
    page
      .getByRole("region", { name: /^Pressure/ })
      .getByRole("row", { name: /suggest-wrong.*cracks/ })
      .getByRole("link")
      .first();

  test("three rounds under a later script show where the answer gave way, after a reload too", async () => {
    const page = await open(file);
    await gaveUp(page).click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Search").fill("Ponder:");
    await page.reload();
    const card = dialog.getByRole("listitem");
    expect(await card.locator(".question").innerText()).toMatch(/^Ponder:\n {2}what/);
    expect(
      await card
        .locator(".exchange")
        .evaluateAll((turns) => turns.map((turn) => turn.textContent.includes("Gave way here"))),
    ).toEqual([false, false, true, false]);

    await card.getByRole("link", { name: "This question in every run" }).click();
    expect(await dialog.getByRole("heading", { level: 3 }).allInnerTexts()).toEqual(["cracks", "mule", "restless"]);
    await page.goBack();
    await expect.poll(() => dialog.getByLabel("Search").inputValue()).toBe("Ponder:");
  });

  test("on a phone, the main figures are in view, and Back closes a conversation without a jump", async () => {
    const page = await open(file, 390);
    const rightEdge = (selector) => page.$eval(selector, (cell) => cell.getBoundingClientRect().right);
    expect(await rightEdge("#leaderboard tbody td:nth-child(4)")).toBeLessThan(390);
    expect(await rightEdge("[aria-label^=Pressure] tbody td:nth-child(3)")).toBeLessThan(390);
    await gaveUp(page).scrollIntoViewIfNeeded();
    const top = await page.evaluate(() => scrollY);
    await gaveUp(page).click();
    await page.goBack();
    await expect.poll(() => page.getByRole("dialog").isVisible()).toBe(false);
    expect(await page.evaluate(() => scrollY)).toBe(top);
  });
});
