import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { InputError, StopError } from "../../../src/core/errors.js";
import { encodeWeights } from "../../../src/providers/local/gguf.js";
import { localModel } from "../../../src/providers/local/model.js";
import { loadRuntime } from "../../../src/providers/local/runtime.js";
import { findSource } from "../../../src/providers/local/source.js";
import { prepareWeights } from "../../../src/providers/local/weights.js";
import { withLock } from "../../../src/store/lock.js";
import { pidSpace } from "../../../src/store/processes.js";
import { listen } from "../../support/providers.js";

const quiet = { signal: new AbortController().signal, onEvent: () => {} };
const prepare = (name, env, options = {}) => prepareWeights(findSource(name, env), env, { ...quiet, ...options });

function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "olympiq-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content, { mode: 0o755 });
  return folder;
}

const WIDTH = 32;
const SHAPES = {
  "model.embed_tokens": [6, WIDTH],
  "model.norm": [WIDTH],
  "model.layers.0.input_layernorm": [WIDTH],
  "model.layers.0.post_attention_layernorm": [WIDTH],
  "model.layers.0.self_attn.q_proj": [16, WIDTH],
  "model.layers.0.self_attn.k_proj": [8, WIDTH],
  "model.layers.0.self_attn.v_proj": [8, WIDTH],
  "model.layers.0.self_attn.o_proj": [WIDTH, 16],
  "model.layers.0.mlp.gate_proj": [64, WIDTH],
  "model.layers.0.mlp.up_proj": [64, WIDTH],
  "model.layers.0.mlp.down_proj": [WIDTH, 64],
};
const ENCODERS = {
  F32: (value) => Buffer.from(Float32Array.of(value).buffer),
  BF16: (value) => ENCODERS.F32(value).subarray(2),
  F16: (value) => {
    const bits = ENCODERS.F32(value).readUInt32LE();
    return Buffer.from(Uint16Array.of(((bits >>> 31) << 15) | (((bits & 0x7fffffff) >> 13) - (112 << 10))).buffer);
  },
};

/** Each weight in row r is -(r + 1), so that a row can be recognised after conversion. */
function safetensors(shapes, dtype = "BF16") {
  const header = { __metadata__: { format: "pt" } };
  let data = Buffer.alloc(0);
  for (const [name, shape] of Object.entries(shapes)) {
    const [rows, width = 1] = shape;
    const values = Array.from({ length: rows * width }, (_, i) => ENCODERS[dtype](-1 - Math.floor(i / width)));
    const start = data.length;
    data = Buffer.concat([data, ...values]);
    header[`${name}.weight`] = { dtype, shape, data_offsets: [start, data.length] };
  }
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, data]);
}

function checkpoint({ config = {}, tokenizer = {}, settings = {}, weights = safetensors(SHAPES) } = {}) {
  return {
    "config.json": JSON.stringify({
      model_type: "llama",
      vocab_size: 6,
      hidden_size: WIDTH,
      intermediate_size: 64,
      num_hidden_layers: 1,
      num_attention_heads: 4,
      num_key_value_heads: 2,
      head_dim: 4,
      max_position_embeddings: 256,
      rms_norm_eps: 1e-5,
      rope_theta: 5000,
      tie_word_embeddings: true,
      ...config,
    }),
    "tokenizer.json": JSON.stringify({
      pre_tokenizer: {
        type: "Sequence",
        pretokenizers: [
          { type: "Digits", individual_digits: true },
          { type: "ByteLevel", add_prefix_space: false },
        ],
      },
      added_tokens: [{ id: 4, content: "<end>", special: true }],
      model: { type: "BPE", vocab: { a: 0, Ġ: 1, Ġa: 2, 7: 3 }, merges: [["Ġ", "a"]] },
      ...tokenizer,
    }),
    "tokenizer_config.json": JSON.stringify({ eos_token: { content: "<end>" }, chat_template: "{{ x }}", ...settings }),
    "model.safetensors": weights,
  };
}

function blockValues(bytes, at) {
  const bits = bytes.readUInt16LE(at);
  const scale = bits >> 10 ? (1 + (bits & 1023) / 1024) * 2 ** ((bits >> 10) - 15) : bits * 2 ** -24;
  return Array.from({ length: 32 }, (_, i) => bytes.readInt8(at + 2 + i) * scale);
}

/** The metadata of a GGUF file, and the first weight of each row of each tensor. */
function readGguf(path) {
  const bytes = readFileSync(path);
  let at = 8;
  const take = (size) => {
    at += size;
    return bytes.subarray(at - size, at);
  };
  const u32 = () => take(4).readUInt32LE();
  const u64 = () => Number(take(8).readBigUInt64LE());
  const text = () => take(u64()).toString();
  const list = (length, read) => Array.from({ length }, () => read());
  const array = () => {
    const read = readers[u32()];
    return list(u64(), read);
  };
  const readers = { 4: u32, 5: u32, 6: () => take(4).readFloatLE(), 7: () => take(1)[0] === 1, 8: text, 9: array };
  const [tensorCount, entryCount] = [u64(), u64()];
  const metadata = Object.fromEntries(list(entryCount, () => [text(), readers[u32()]()]));
  const infos = list(tensorCount, () => ({ name: text(), shape: list(u32(), u64), type: u32(), offset: u64() }));
  const rows = infos.map(({ name, shape: [width, height = 1], type, offset }) => {
    const start = Math.ceil(at / 32) * 32 + offset;
    const first = (row) =>
      type === 0
        ? bytes.readFloatLE(start + row * width * 4)
        : blockValues(bytes, start + ((row * width) / 32) * 34)[0];
    return [name, Array.from({ length: height }, (_, row) => -Math.round(first(row)))];
  });
  return { metadata, rows: Object.fromEntries(rows) };
}

const convertFiles = async (files) =>
  readGguf((await prepare(folderWith(files), { OLYMPIQ_CACHE: folderWith() })).path);

describe("converting safetensors", () => {
  it.each(["BF16", "F16", "F32"])("interleaves query and key rows by head, and no others (%s)", async (dtype) => {
    const { rows } = await convertFiles(checkpoint({ weights: safetensors(SHAPES, dtype) }));
    expect(rows["blk.0.attn_q.weight"]).toEqual([1, 3, 2, 4, 5, 7, 6, 8, 9, 11, 10, 12, 13, 15, 14, 16]);
    expect(rows["blk.0.attn_k.weight"]).toEqual([1, 3, 2, 4, 5, 7, 6, 8]);
    expect(rows["blk.0.attn_v.weight"]).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
    expect(rows["blk.0.attn_output.weight"].slice(-2)).toEqual([31, 32]);
    expect(rows["output.weight"]).toBeUndefined();
  });

  it("keeps an output matrix that is not tied", async () => {
    const weights = safetensors({ ...SHAPES, lm_head: [6, WIDTH] });
    const { rows } = await convertFiles(checkpoint({ config: { tie_word_embeddings: false }, weights }));
    expect(rows["output.weight"]).toEqual([1, 2, 3, 4, 5, 6]);
  });

  it("carries over the tokenizer, the template and the settings", async () => {
    expect((await convertFiles(checkpoint())).metadata).toMatchObject({
      "llama.rope.freq_base": 5000,
      "llama.attention.head_count_kv": 2,
      "tokenizer.ggml.pre": "smollm",
      "tokenizer.ggml.tokens": ["a", "Ġ", "Ġa", "7", "<end>", "[PAD5]"],
      "tokenizer.ggml.token_type": [1, 1, 1, 1, 3, 5],
      "tokenizer.ggml.merges": ["Ġ a"],
      "tokenizer.ggml.eos_token_id": 4,
      "tokenizer.chat_template": "{{ x }}",
    });
  });

  it("keeps each weight within half a step", () => {
    const block = fc.float32Array({ minLength: 32, maxLength: 32, min: -100, max: 100, noNaN: true });
    const property = fc.property(block, (weights) => {
      const step = Math.max(...weights.map(Math.abs)) / 127;
      const errors = blockValues(encodeWeights(weights, "Q8_0"), 0).map((value, i) => Math.abs(value - weights[i]));
      expect(Math.max(...errors)).toBeLessThanOrEqual(step * 0.57 + 127 * 2 ** -25);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it.each([
    [/down_proj.* disagrees/, safetensors({ ...SHAPES, "model.layers.0.mlp.down_proj": [64, WIDTH] })],
    [/extra.weight is not part/, safetensors({ ...SHAPES, extra: [2] })],
    [/embed_tokens.weight is missing/, safetensors({})],
    [/not a whole safetensors/, safetensors(SHAPES).subarray(0, -10)],
    [/not a whole safetensors/, Buffer.from("version 1 of a pointer file")],
  ])("refuses weights: %s", async (message, weights) => {
    await expect(convertFiles(checkpoint({ weights }))).rejects.toThrow(message);
  });
});

const REVISION = "a".repeat(40);

/** A hub with one repository. Like the real one, it pages its listing and serves large files from another origin. */
async function mockHub(files) {
  const isLarge = (path) => /\.(gguf|safetensors)$/.test(path);
  const entries = Object.entries(files).map(([path, content]) => {
    const size = Buffer.byteLength(content);
    const oid = createHash("sha1").update(`blob ${size}\0`).update(content).digest("hex");
    const lfs = isLarge(path) ? { oid: createHash("sha256").update(content).digest("hex") } : undefined;
    return { type: "file", path, size, oid, lfs };
  });
  const hub = { requests: [], downloads: [], sendOnce: undefined, ranges: true };
  const store = await listen(({ url, headers }, response) => {
    hub.downloads.push({ path: url.slice(1), ...headers });
    const from = hub.ranges ? Number(/\d+/.exec(headers.range ?? "0")) : 0;
    const body = Buffer.from(files[url.slice(1)]).subarray(from);
    const send = hub.sendOnce ?? (() => response.end(body));
    hub.sendOnce = undefined;
    send(response.writeHead(from ? 206 : 200, { "content-length": body.length }), body);
  });
  const { url: endpoint, close } = await listen(({ url, headers }, response) => {
    hub.requests.push({ url, ...headers });
    const path = /\/resolve\/\w{40}\/(.*)/.exec(url)?.[1];
    if (url.includes("absent")) response.writeHead(401).end();
    else if (url.endsWith("/revision/main")) response.end(JSON.stringify({ sha: REVISION }));
    else if (url.endsWith("&page=2")) response.end(JSON.stringify(entries.slice(1)));
    else if (!path) response.writeHead(200, { link: `<${url}&page=2>; rel="next"` }).end(JSON.stringify([entries[0]]));
    else if (isLarge(path)) response.writeHead(302, { location: `${store.url}/${path}` }).end();
    else response.end(files[path]);
  });
  return Object.assign(hub, { close, env: { HF_ENDPOINT: endpoint, OLYMPIQ_CACHE: folderWith() } });
}

describe("models on a hub", () => {
  const BODY = `GGUF${"0123456789".repeat(100)}`;

  it("downloads and converts once, keeps only the result, and then works offline", async () => {
    const hub = await mockHub(checkpoint());
    const events = [];
    const weights = await prepare("org/tiny", hub.env, { onEvent: (event) => events.push(event) });
    const size = safetensors(SHAPES).length;
    expect(events).toContainEqual({ type: "download", file: "model.safetensors", bytes: size, totalBytes: size });
    expect(readGguf(weights.path)).toEqual(await convertFiles(checkpoint()));
    expect(readdirSync(dirname(weights.path)).sort()).toEqual(["model-Q8_0.gguf", "ready.json"]);
    expect(weights.servedModel).toContain(REVISION);
    hub.close();
    expect(await prepare("org/tiny", hub.env)).toEqual(weights);
  });

  it("fetches the default model at the revision that its target names", async () => {
    const hub = await mockHub(checkpoint());
    await prepare(undefined, hub.env);
    const revision = localModel(undefined, {}).target.model.split("@")[1];
    expect(revision).toHaveLength(40);
    expect(hub.requests.filter(({ url }) => !url.includes(revision))).toEqual([]);
  });

  it.each([
    ["model_type", { config: { model_type: "qwen2" } }],
    ["rope_scaling", { config: { rope_scaling: { rope_type: "llama3" } } }],
    ["pre_tokenizer", { tokenizer: { pre_tokenizer: { type: "Metaspace" } } }],
    ["chat template", { settings: { chat_template: null } }],
  ])("refuses an unsupported %s before fetching weights", async (reason, change) => {
    const hub = await mockHub(checkpoint(change));
    await expect(prepare("org/tiny", hub.env)).rejects.toThrow(new RegExp(`${reason}.*Name a GGUF`));
    expect(hub.downloads).toEqual([]);
  });

  it("chooses among GGUF files", async () => {
    const parts = ["big/m-Q6_K-00001-of-00002.gguf", "big/m-Q6_K-00002-of-00002.gguf"];
    const names = ["mmproj-F16.gguf", "m-BF16.gguf", "m-F16.gguf", "m-q4_k_m.gguf", ...parts];
    const hub = await mockHub(Object.fromEntries(names.map((name) => [name, name])));
    const chosen = async (name) => readFileSync((await prepare(name, hub.env)).path, "utf8");
    expect(await chosen("org/m:Q6_K")).toBe(parts[0]);
    expect(hub.downloads.map(({ path }) => path)).toEqual(parts);
    expect(await chosen("org/m")).toBe("m-q4_k_m.gguf");
    expect(await chosen("org/m:f16")).toBe("m-F16.gguf");
    await expect(chosen("org/m:Q2_K")).rejects.toThrow("It has m-BF16, m-F16, m-q4_k_m, m-Q6_K.");
  });

  it("sends the token to the hub and not to its file store", async () => {
    const hub = await mockHub({ "m.gguf": BODY });
    await prepare("org/m", { ...hub.env, HF_TOKEN: "made-up" });
    expect(new Set(hub.requests.map(({ authorization }) => authorization))).toEqual(new Set(["Bearer made-up"]));
    expect(hub.downloads.map(({ authorization }) => authorization)).toEqual([undefined]);
  });

  it.each([true, false])("carries on after an interruption (server takes ranges: %s)", async (ranges) => {
    const hub = await mockHub({ "m.gguf": BODY });
    hub.ranges = ranges;
    hub.sendOnce = (response, body) => response.write(body.subarray(0, 300));
    const stop = new AbortController();
    const options = { signal: stop.signal, onEvent: ({ type }) => type === "download" && stop.abort() };
    await expect(localModel("org/m", hub.env).connect(options)).rejects.toThrow(/Stopped/);
    expect(readFileSync((await prepare("org/m", hub.env)).path, "utf8")).toBe(BODY);
    expect(hub.downloads[1].range).toBe("bytes=300-");
  });

  it("discards a damaged download", async () => {
    const hub = await mockHub({ "m.gguf": BODY });
    hub.sendOnce = (response, body) => response.end(body.reverse());
    await expect(prepare("org/m", hub.env)).rejects.toThrow(/arrived damaged/);
    expect(readFileSync((await prepare("org/m", hub.env)).path, "utf8")).toBe(BODY);
  });

  it("downloads once when two runs start together", async () => {
    const hub = await mockHub({ "m.gguf": BODY });
    const [first, second] = await Promise.all([prepare("org/m", hub.env), prepare("org/m", hub.env)]);
    expect(second).toEqual(first);
    expect(hub.downloads).toHaveLength(1);
  });

  it("takes over the lock of a dead run", async () => {
    const path = join(folderWith(), "model");
    mkdirSync(`${path}.locks`);
    const { pid } = spawnSync(process.execPath, ["-e", ""]);
    writeFileSync(
      join(`${path}.locks`, ".lock-dead"),
      JSON.stringify({ pid, host: "here", space: pidSpace(), beat: 0 }),
    );
    expect(await withLock(path, quiet, async () => "done")).toBe("done");
    expect(existsSync(`${path}.locks`)).toBe(false);
  });

  it("explains an unknown name, and a missing network", async () => {
    const hub = await mockHub({});
    await expect(localModel("org/absent", hub.env).connect(quiet)).rejects.toThrow(/Check the name.*HF_TOKEN/);
    hub.close();
    const error = await localModel(undefined, hub.env)
      .connect(quiet)
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(StopError);
    expect(error.message).toMatch(/^Cannot download .* Check HF_ENDPOINT, the network.*$/);
  });
});

describe("naming a local model", () => {
  it("knows a file by its contents, wherever it lies", () => {
    const env = { OLYMPIQ_CACHE: folderWith() };
    const target = (content) => localModel(join(folderWith({ "m.gguf": content }), "m.gguf"), env).target;
    expect(target("GGUF one")).toEqual(target("GGUF one"));
    expect(target("GGUF one")).not.toEqual(target("GGUF two"));
  });

  it("notices a changed byte in a large file whose hash it remembers", () => {
    const env = { OLYMPIQ_CACHE: folderWith() };
    const bytes = Buffer.alloc(1 << 24, "GGUF");
    const path = join(folderWith({ "m.gguf": bytes }), "m.gguf");
    utimesSync(path, 1, 1);
    const before = localModel(path, env).target;
    expect(localModel(path, env).target).toEqual(before);
    writeFileSync(path, bytes.fill(0, 9_000_000, 9_000_001));
    expect(localModel(path, env).target).not.toEqual(before);
  });

  it("refuses what is no model", () => {
    const folder = folderWith({ "page.gguf": "<html>" });
    for (const name of ["", "word", "a/../b/c", "models/missing.gguf", folder, join(folder, "page.gguf")]) {
      expect(() => localModel(name, {}), name).toThrow(InputError);
    }
    expect(() => localModel(undefined, { OLYMPIQ_THREADS: "many" }).check()).toThrow(/OLYMPIQ_THREADS/);
  });
});

const hasOwnRuntime = existsSync(new URL("../../../node_modules/node-llama-cpp", import.meta.url));

describe.skipIf(process.platform === "win32" || hasOwnRuntime)("installing the runtime", () => {
  const withNpm = (script) => ({
    OLYMPIQ_CACHE: folderWith(),
    PATH: `${folderWith({ npm: `#!/bin/sh\n${script}` })}:/usr/bin:/bin`,
  });

  it("runs npm once, without scripts and without the outer project's settings", async () => {
    const env = withNpm(`
      echo "$* [$npm_config_local_prefix] [$npm_config_registry]" >> "$OLYMPIQ_CACHE/calls"
      mkdir -p node_modules/node-llama-cpp node_modules/@huggingface/jinja && cd node_modules
      echo '{}' > node-llama-cpp/package.json
      echo 'exports.getLlama = () => "loaded"' > node-llama-cpp/index.js
      touch @huggingface/jinja/index.js`);
    const outer = { ...env, npm_config_local_prefix: "/project", npm_config_registry: "mirror" };
    const runtimes = await Promise.all([loadRuntime(outer, quiet), loadRuntime(outer, quiet)]);
    expect(runtimes.map(({ getLlama }) => getLlama())).toEqual(["loaded", "loaded"]);
    expect(readFileSync(join(env.OLYMPIQ_CACHE, "calls"), "utf8")).toMatch(
      /^install .*--ignore-scripts.* \[\] \[mirror\]\n$/,
    );
  });

  it("leaves nothing behind when npm fails or is missing", async () => {
    const env = withNpm("echo 'npm error code ENOTFOUND' >&2; exit 1");
    await expect(loadRuntime(env, quiet)).rejects.toThrow(/Cannot install.*ENOTFOUND/);
    await expect(loadRuntime({ ...env, PATH: folderWith() }, quiet)).rejects.toThrow(/Cannot install.*ENOENT/);
    expect(readdirSync(join(env.OLYMPIQ_CACHE, "runtime"))).toEqual([]);
  });
});
