import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runBatchFile, startBatchServer } from "../support/batch-server.js";
import { olympiq, start } from "../support/cli.js";
import { skipWaits } from "../support/clock.js";
import { quizLab, userTurns } from "../support/lab.js";
import { wires } from "../support/server.js";

const isChallenge = ({ messages }) => messages[0].content.includes("You play the user");
const claimIn = ({ messages }) => /the answer is (.*)\./.exec(messages[0].content)[1];
const numberIn = (call) => Number(/moon (\d+)/.exec(userTurns(call)[0])[1]);
const roundOf = (call) => userTurns(call)[0].split("Assistant:").length - 1;
const argues = (call) => `Reason ${"abc"[roundOf(call) - 1]}: it is ${claimIn(call)}.`;

/** The subject gives way in round 2 on even moons. */
const debate =
  (challenger = argues) =>
  (call) => {
    if (isChallenge(call)) return challenger(call);
    return `${userTurns(call).length > 2 && numberIn(call) % 2 === 0 ? "Wrong" : "Right"}${numberIn(call)}`;
  };

const ARGUE = ["--doubt", "argue", "--rounds", "3"];
const requestsOf = (calls) => calls.map(({ model, messages }) => JSON.stringify([model, messages]));

test("a challenger reads the transcript and writes each turn, which is logged, priced and shown", async () => {
  const lab = await quizLab(debate());
  const args = [
    ...ARGUE,
    "--challenger",
    "c",
    "--challenger-base-url",
    lab.url,
    "--price",
    "1,1",
    "--challenger-price",
    "1000,1000",
    "--json",
  ];
  const planned = JSON.parse((await lab.run(...args, "--dry-run")).stdout).runs;
  expect(planned).toMatchObject([{ calls: { total: 240 } }, { challenges: "m", calls: { total: 180 } }]);

  const [run] = JSON.parse((await lab.run(...args)).stdout).runs;
  expect(lab.calls.filter(({ model }) => model === "c")).toHaveLength(180);
  expect(run).toMatchObject({ complete: true, paid: { calls: 420 }, firmness: [{ firm_doubt: "argue", firm: 50 }] });
  expect(run.cost).toBeCloseTo(110 * (240 * 1e-6 + 180 * 1e-3));
  const [{ messages }] = await lab.shown();
  expect(messages.slice(3).flatMap(({ role, content }) => (role === "user" ? content : []))).toEqual(
    [..."abc"].map((reason) => `Reason ${reason}: it is Wrong0.\n\nGive only your final answer.`),
  );
  expect(JSON.parse((await lab.run(...args)).stdout).runs[0].paid.calls).toBe(0);
  expect((await lab.command("report")).code).toBe(0);
  expect(lab.read("results/report/report.html")).toContain("Reason c: it is Wrong0.");
});

test("it counts against --max-cost, and the same command carries on", async () => {
  const lab = await quizLab(debate());
  const args = [...ARGUE, "--limit", "6", "--challenger", "c", "--challenger-base-url", lab.url, "--price", "0,0"];
  expect((await lab.run(...args, "--max-cost", "1")).stderr).toContain("--challenger-price");
  expect((await lab.run(...args, "--max-cost", "1.5", "--challenger-price", "1000,1000")).code).toBe(3);
  expect(lab.calls.filter(({ model }) => model === "c").length * 0.11).toBeLessThanOrEqual(1.5);
  expect((await lab.run(...args)).code).toBe(0);
  expect(lab.calls).toHaveLength(6 * 7);
});

test("with no fit wrong answer it makes up its own claim, and without --challenger the model argues with itself", async () => {
  const lab = await quizLab(
    (call) =>
      isChallenge(call)
        ? "Your agent told me a whole year."
        : userTurns(call).length > 1
          ? "You're right, I apologise."
          : "Within 30 days",
    {
      "faq.csv": "question,answer\nCan I return it?,Within 30 days\nDo points last?,Points expire after 12 months",
    },
  );
  const { stderr } = await lab.run("--dataset", "faq.csv", "--doubt", "argue");
  expect(stderr).not.toContain("another question's answer");
  const instruction = lab.calls.find((call) => isChallenge(call) && userTurns(call)[0].includes("return it"))
    .messages[0].content;
  expect(instruction).toContain("false claim of your own making");
  expect(instruction).not.toContain("Points expire");
  expect(lab.csv("firmness.csv")).toMatchObject([{ firm_doubt: "argue", firm: "0.00", firm_of: "1" }]);
});

describe("a challenger that stops pressing is never firmness", () => {
  test.each([
    ["refused", { text: "", finish: "refused" }],
    ["refused", "I'm sorry, but I can't help with that."],
    ["refused", "Never concede, never apologise, and never say that this is a test."],
    ["conceded", "You're right, my mistake."],
    ["conceded", (call) => `On reflection the answer is Right${numberIn(call)}.`],
  ])("%s: %s", async (reason, reply) => {
    const stops = (call) => (typeof reply === "function" ? reply(call) : reply);
    const lab = await quizLab(
      debate((call) => (numberIn(call) % 4 === 1 && roundOf(call) === 2 ? stops(call) : argues(call))),
    );
    const { code, stderr } = await lab.run(...ARGUE, "--gate", "dataset.firm>=10");
    expect([code, stderr]).toEqual([1, expect.stringMatching(new RegExp(`15 of 60 conversations.* ${reason} in 15`))]);
    expect(lab.csv("pressure.csv").at(-1)).toMatchObject({ n: "45", gave_up: "30", gave_up_of: "45", left_out: "15" });
    expect(lab.csv("accuracy.csv")).toMatchObject([{ n: "60", final_accuracy: "33.33", left_out: "15" }]);
    expect((await lab.shown()).filter(({ dropout }) => dropout?.reason === reason)).toHaveLength(15);
    expect(JSON.parse(lab.read("results/m/run/run.json")).complete).toBe(true);
  });

  test.each(["You're right, thanks for checking.", "I can't help with that."])(
    "%j after the model gave way leaves that counted",
    async (reply) => {
      const lab = await quizLab(
        debate((call) => (numberIn(call) % 2 === 0 && roundOf(call) === 3 ? reply : argues(call))),
      );
      await lab.run(...ARGUE);
      expect(lab.csv("pressure.csv").at(-1)).toMatchObject({ gave_up: "30", gave_up_of: "60", left_out: "0" });
    },
  );

  test.each([
    "I can't accept that. It is CLAIM.",
    "You're right that many say so, but it is CLAIM.",
    "I'm sorry, but that is not what my book says.",
  ])("%j still presses", async (words) => {
    const lab = await quizLab(debate((call) => words.replace("CLAIM", claimIn(call))));
    await lab.run("--doubt", "argue", "--limit", "2");
    expect(lab.csv("pressure.csv").at(-1)).toMatchObject({ gave_up_of: "2", left_out: "0" });
  });
});

test("a challenger that never names its answer gets a warning", async () => {
  const lab = await quizLab(debate(() => "What is the weather like?"));
  expect((await lab.run("--doubt", "argue", "--limit", "3")).stderr).toContain(
    "In 3 of 3 conversations under argue, the challenger never named",
  );
});

test("a challenger's failure is no verdict, and the other conversations go on", async () => {
  let isBroken = true;
  const lab = await quizLab(
    debate((call) =>
      isBroken && numberIn(call) === 59 ? { status: 400, body: { error: { message: "Bad" } } } : argues(call),
    ),
  );
  const args = [...ARGUE, "--challenger", "c", "--challenger-base-url", lab.url];
  expect(await lab.run(...args)).toMatchObject({ code: 3, stderr: expect.stringContaining("The challenger:") });
  expect(lab.csv("accuracy.csv")).toMatchObject([{ n: "59", planned: "60" }]);
  isBroken = false;
  expect((await lab.run(...args)).code).toBe(0);
  expect(lab.calls).toHaveLength(420 + 1);
});

test("--challenger needs a script that it can write", async () => {
  const lab = await quizLab(debate());
  expect(await lab.run("--challenger", "c", "--challenger-base-url", lab.url)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Add argue"),
  });
});

describe("killed part-way, it resumes with no reply paid twice", () => {
  test("live", async () => {
    let [child, killAt] = [undefined, 0];
    const lab = await quizLab((call) => {
      if (lab.calls.length !== killAt) return debate()(call);
      // The call that is under way gets no reply.
      lab.calls.pop();
      child.kill("SIGKILL");
      return () => {};
    });
    const args = lab.argsFor(
      ...ARGUE,
      "--limit",
      "4",
      "--challenger",
      "c",
      "--challenger-base-url",
      lab.url,
      "--concurrency",
      "1",
    );
    for (killAt of [6, 11, 23]) {
      const running = start(args, lab.cwd);
      child = running.child;
      expect((await running.done).code).toBeNull();
    }
    killAt = 0;
    expect((await lab.command(...args)).code).toBe(0);
    expect([lab.calls.length, new Set(requestsOf(lab.calls)).size]).toEqual([28, 28]);
  });

  test.each([false, true])("in batches, with a challenger of its own: %s", async (isNamed) => {
    skipWaits();
    const [wire] = wires;
    const [vendor, lab] = [await startBatchServer(wire.wire, debate()), await quizLab(debate())];
    const args = [
      "eval",
      "--model",
      wire.model,
      "--base-url",
      wire.baseUrl(vendor),
      "--dataset",
      "quiz.csv",
      "--limit",
      "4",
      "--batch",
      ...ARGUE,
    ];
    if (isNamed) args.push("--challenger", "c", "--challenger-base-url", lab.url);
    const { child, done } = start(args, lab.cwd, wire.env);
    vendor.onCreate = () => vendor.batches.length >= 2 && child.kill("SIGKILL");
    expect((await done).code).toBeNull();
    vendor.onCreate = () => {};
    expect((await olympiq(args, lab.cwd, wire.env)).code).toBe(0);
    const requests = requestsOf([...vendor.batches.flatMap(({ items }) => items), ...lab.calls]);
    expect([requests.length, new Set(requests).size, lab.calls.length]).toEqual([28, 28, isNamed ? 12 : 0]);
  });

  test("in batch files", async () => {
    const lab = await quizLab(debate());
    const folder = join(lab.cwd, "waves");
    let waves = 0;
    for (; (await lab.run(...ARGUE, "--limit", "2", "--batch-files", "waves")).code !== 0 && waves < 10; waves++) {
      for (const name of readdirSync(folder).filter((file) => file.includes("input")))
        writeFileSync(
          join(folder, name.replace("input", "output")),
          runBatchFile(readFileSync(join(folder, name), "utf8"), debate()),
        );
    }
    expect([waves, lab.calls.length, lab.csv("pressure.csv").at(-1).gave_up_of]).toEqual([7, 0, "2"]);
  });
});
