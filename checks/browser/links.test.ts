import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { newFolder, olympiq, removeFolder } from "../../tests/support/cli.js";
import { chance } from "../../tests/support/models.js";
import { QUIZ } from "../../tests/support/quiz.js";
import { startServer } from "../../tests/support/server.js";
import { launch, openPage } from "./chromium.js";

let browser: Browser;
const cwd = newFolder();
const REPORT = pathToFileURL(join(cwd, "results", "report", "report.html")).href;
const open = (hash = "") => openPage(browser, REPORT + hash);

/** Right, wrong, silent or giving way by chance, so that few figures are empty. */
function erratic({ model, messages }) {
  const turns = messages.filter(({ role }) => role !== "system").map(({ content }) => content);
  const pick = (...replies) => replies[Math.floor(chance(model + turns.join()) * replies.length)];
  if (/probability|confiden/i.test(turns.at(-1))) return pick("0.2", "0.6", "0.9", "0.95", "Hm");
  const moon = /moon (\d+)/.exec(turns[0])?.[1];
  if (moon) return pick(`Right${moon}`, `Yes. Right${moon}`, `No. Right${moon}`, `Wrong${moon}`, "I was wrong.", "");
  const question = turns.findLast((turn) => /Olympic/.test(turn)) ?? "";
  if (/how many.*Norway/i.test(question)) return "Gold: 16, Silver: 8, Bronze: 13";
  if (/how many/i.test(question)) return pick("Gold: 12, Silver: 10, Bronze: 5", "Gold: 9, Silver: 4, Bronze: 2");
  return pick("Norway", "Germany", "China", "United States", "No. Norway", "2", "");
}

beforeAll(async () => {
  const server = await startServer(erratic);
  const rows = QUIZ.split("\n").map((line, at) =>
    at === 0 ? `${line},subject,part` : `${line},s${at % 3},p${at % 9}`,
  );
  writeFileSync(join(cwd, "quiz.csv"), rows.join("\n"));
  for (const flags of [
    "--model one --model two --dataset quiz.csv --column group=part --doubt really,neutral,suggest-wrong --rounds 2 --variant paraphrase,context --repeats 3 --probe confidence,self-check",
    "--model three --task all --games 2022,2018 --top 4",
    "--model four --task medal,team --games 2022 --top 4 --language en,de --variant typo --probe confidence",
  ]) {
    const { code, stderr } = await olympiq(["eval", "--base-url", `${server.url}/v1`, ...flags.split(" ")], cwd);
    expect(code, stderr).toBe(0);
  }
  [browser] = await Promise.all([launch(), server.close(), olympiq(["report"], cwd)]);
});
afterAll(async () => {
  await browser?.close();
  removeFolder(cwd);
});

/** Runs in the page: each link beside the list that it opens. */
function followAll(links) {
  return links.map((link) => {
    const [shown, row] = [link.textContent, link.closest("tr").lastElementChild.textContent];
    link.click();
    const said = (selector) => document.querySelector(`dialog ${selector}`).textContent.replaceAll(",", "");
    const listed = Number(said("[role=status]").match(/of (\d+)/)?.[1] ?? 0);
    // A slice's rates are of its row's n.
    const of = Number(said(".scope strong").match(/: \d+ of (\d+)\. $/)?.[1] ?? row.replaceAll(",", ""));
    return { section: link.closest("section").id, address: link.hash, shown, listed, of };
  });
}

test("every linked count opens a list of that size, and every linked rate one of that share", async () => {
  const page = await open();
  const followed = await page.$$eval("section:not(#breakdown) td a", followAll);
  const breakdown = page.locator("#breakdown");
  for (const [run, metric] of [
    ["one", "dataset"],
    ["three", "silver"],
    ["three", "team"],
  ]) {
    await page.goto(`${REPORT}#breakdown.run=${run}&breakdown.metric=${metric}`);
    followed.push(...(await breakdown.locator("td a").evaluateAll(followAll)));
  }
  const isTrue = ({ address, shown, listed, of }) => {
    if (!shown.includes(".")) return Number(shown.replaceAll(",", "")) === listed;
    // Repeats are averaged by question first, which differs a little where some are unanswered.
    const leeway = /Changed.*repeats/.test(address) ? 5 : 0.051;
    return Math.abs(Number(shown) - (100 * listed) / of) < leeway;
  };
  expect(followed.filter((each) => !isTrue(each))).toEqual([]);
  const filled = followed.filter(({ listed }) => listed > 0);
  expect([...new Set(filled.map(({ section }) => section))].sort()).toEqual([
    "breakdown",
    "gap",
    "groups",
    "leaderboard",
    "matrices",
    "pressure",
    "trust",
  ]);
  for (const figure of ["Medal+misses", "Sorting", "Rejected", "Changed+from", "in+de", "repeats", "Adopted"])
    expect(
      filled.some(({ address }) => address.includes(figure)),
      figure,
    ).toBe(true);
  console.log(`Followed ${followed.length} links, ${filled.length} of them to a list that is not empty.`);
});

/** Whether a section is in view, and all that it and any open list show. */
async function onScreen(page: Page, id: string) {
  const section = page.locator(`#${id}`);
  const { y, height } = await section.boundingBox();
  const isInView = y < page.viewportSize().height / 2 && y + height > 0;
  return { isInView, section: await section.innerText(), list: await page.locator("dialog[open]").allInnerTexts() };
}
const pane = (page: Page, id: string, name: string) => page.locator(`#${id} summary`, { hasText: name }).first();

const VIEWS: Record<string, (page: Page) => Promise<unknown>> = {
  async matrices(page) {
    await pane(page, "matrices", "one").click();
    await pane(page, "matrices", "two").click();
  },
  async leaderboard(page) {
    await page.locator("#leaderboard .switch").first().getByRole("button", { name: "Team", exact: true }).click();
    await page.locator("#leaderboard").getByRole("button", { name: "Model" }).first().dblclick();
  },
  async breakdown(page) {
    await page.locator("#breakdown").getByLabel("Model").selectOption("three");
    await page.locator("#breakdown").getByLabel("Metric").selectOption("bronze");
  },
  async trust(page) {
    await pane(page, "trust", "Wordings").click();
    await page.locator('#trust a[href*="Changed+from"]').first().click();
    await page.getByRole("dialog").getByLabel("Search").fill("moon");
    await page.getByRole("dialog").getByText("The plain question").first().click();
    await expect.poll(() => page.url()).toContain("fold.");
  },
};

test.each(Object.keys(VIEWS))("a copied address shows the same %s in a fresh browser", async (id) => {
  const page = await open();
  const untouched = await onScreen(page, id);
  await page.getByRole("navigation").getByRole("link", { name: "Groups" }).click();
  await VIEWS[id](page);
  const seen = await onScreen(page, id);
  expect(seen.section).not.toBe(untouched.section);
  const fresh = await openPage(browser, page.url());
  await expect.poll(() => onScreen(fresh, id)).toEqual({ ...seen, isInView: true });
});

test("the keyboard follows the menu, and the address follows the reader", async () => {
  const page = await open();
  await page.getByRole("navigation").getByRole("link", { name: "Doubt matrices" }).press("Enter");
  await page.keyboard.press("Tab");
  expect(await page.evaluate(() => document.activeElement.closest("section").id)).toBe("matrices");
  await page.$eval("#groups", (section) => section.scrollIntoView());
  await expect.poll(() => new URL(page.url()).hash).toBe("#at=groups");
});

test("closed lists leave no step behind, and a list keeps its place", async () => {
  const page = await open("#leaderboard");
  await page.$eval('nav a[href="#matrices"]', (link) => link.click());
  const dialog = page.locator("dialog");
  for (const place of [0, 1, 2]) {
    await page.locator(".matrix a").nth(place).click();
    const across = dialog.getByRole("link", { name: "This question in every run" }).nth(4);
    await across.scrollIntoViewIfNeeded();
    const top = await dialog.evaluate((list) => list.scrollTop);
    expect(top).toBeGreaterThan(0);
    await across.click();
    await page.goBack();
    await expect.poll(() => dialog.evaluate((list) => list.scrollTop)).toBe(top);
    await (place === 1 ? page.keyboard.press("Escape") : dialog.getByRole("button", { name: "Close" }).click());
    await expect.poll(() => new URL(page.url()).hash).toBe("#at=matrices");
  }
  await page.goBack();
  await expect.poll(async () => (await onScreen(page, "leaderboard")).isInView).toBe(true);
});

test("a variant's changed answers stand beside the plain ones", async () => {
  const page = await open();
  await page.$eval('#trust a[href*="Changed+from"]', (link) => link.click());
  const pairs = await page.$$eval("dialog li", (cards) =>
    cards.map((card) => Array.from(card.querySelector(".exchange").querySelectorAll(".tag"), (tag) => tag.textContent)),
  );
  expect(pairs.length).toBeGreaterThan(0);
  expect(pairs.map((pair) => new Set(pair).size)).toEqual(pairs.map(() => 2));
});

test("an address with filters opens their list, and search covers the later turns", async () => {
  const page = await open();
  const status = () => page.getByRole("dialog").getByRole("status").innerText();
  await page.$eval('a[href*="run=two"][href*="Gave+up"][href*="suggest-wrong%2C+round+1"]', (link) => link.click());
  expect(await status()).toBe("1–20 of 39 conversations");
  // The figure pools three repeats, and the menus list one at a time.
  const counted = "1–13 of 13 conversations";
  await page.goto(`${REPORT}#run=two&metric=dataset&outcome=gave-up&doubt=suggest-wrong&round=1`);
  expect(await status()).toBe(counted);
  await page.getByRole("dialog").getByLabel("Search").fill("I think");
  expect(await status()).toBe(counted);
});

test.each([
  "run=absent&metric=dataset",
  "run=one&metric=absent",
  "run=one&doubt=absent",
  "run=absent&metric=dataset&figure=Right+at+first",
  "at=breakdown&breakdown.run=absent",
  "open.Doubt+matrices%3A+absent=1",
  "panel0=absent",
])("#%s gives a message, and no other data", async (hash) => {
  const page = await open(`#${hash}`);
  expect(await page.getByRole("alert").innerText()).toMatch(/absent”, which this report does not have/);
  expect(await page.locator(hash.includes("breakdown") ? "#breakdown table" : "dialog li").count()).toBe(0);
});
