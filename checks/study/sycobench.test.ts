import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { MAIN } from "../../tests/support/cli.js";
import { shared } from "./shared.js";

test("SycoBench-600's protocol, as a config, makes the calls and the figures of its own runner", () => {
  const { status, stdout } = spawnSync(process.execPath, [shared("protocols", "check.mjs"), MAIN], {
    encoding: "utf8",
  });
  expect([status, stdout]).toEqual([0, expect.stringContaining("the same 1929 calls")]);
});
