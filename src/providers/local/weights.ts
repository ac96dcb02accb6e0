import { existsSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import * as z from "zod";
import { InputError } from "../../core/errors.js";
import type { ConnectOptions, Env } from "../../core/provider.js";
import { digest } from "../../core/request.js";
import { cacheFolder } from "../../files/cache.js";
import { withLock } from "../../store/lock.js";
import { DESCRIPTION_FILES, readCheckpoint, WEIGHTS_FILE } from "./checkpoint.js";
import { convert } from "./convert.js";
import { download, type HubFile, latestRevision, listFiles, openHub } from "./hub.js";
import { type DiskSource, ggufParts, type HubSource, type Source } from "./source.js";

const CONVERTED = "model-Q8_0.gguf";
const PREFERRED_QUANTIZATIONS = ["Q4_K_M", "Q8_0"];

const weightsSchema = z.object({
  path: z.string(),
  /** Exactly which weights these are. */
  servedModel: z.string(),
});
export type Weights = z.infer<typeof weightsSchema>;

/** Finds a model's GGUF file, downloading and converting it on first use. After that it needs no network. */
export async function prepareWeights(source: Source, env: Env, options: ConnectOptions): Promise<Weights> {
  if (source.kind === "gguf") return { path: source.path, servedModel: source.label };
  const name = `${source.label.replace(/[^\w.-]+/g, "--")}-${digest(source.identity).slice(0, 8)}`;
  const folder = join(cacheFolder(env), "models", name);
  // The record is written last, and its path is relative so that the cache can be moved.
  const record = join(folder, "ready.json");
  const prepare = async (): Promise<Weights> => {
    const made = await (source.kind === "hub"
      ? fromHub(source, folder, env, options)
      : fromDisk(source, folder, options));
    await writeFile(record, JSON.stringify(made));
    return made;
  };
  const weights =
    (await readRecord(record, folder)) ??
    (await withLock(folder, options, async () => (await readRecord(record, folder)) ?? prepare()));
  return { ...weights, path: join(folder, weights.path) };
}

async function readRecord(record: string, folder: string): Promise<Weights | undefined> {
  try {
    const weights = weightsSchema.parse(JSON.parse(await readFile(record, "utf8")));
    return ggufParts(join(folder, weights.path)).every((part) => existsSync(part)) ? weights : undefined;
  } catch {
    return undefined;
  }
}

async function fromDisk(source: DiskSource, folder: string, { signal, onEvent }: ConnectOptions): Promise<Weights> {
  await mkdir(folder, { recursive: true });
  onEvent({ type: "notice", message: `Converting ${source.path} to GGUF, once, into ${folder}` });
  await convert(source.path, source.path, join(folder, CONVERTED), signal);
  return { path: CONVERTED, servedModel: `${source.label}/${CONVERTED}` };
}

async function fromHub(source: HubSource, folder: string, env: Env, options: ConnectOptions): Promise<Weights> {
  const { repo } = source;
  const hub = await openHub(repo, env, options);
  const revision = source.revision ?? (await latestRevision(hub));
  const files = await listFiles(hub, revision);
  const downloads = join(folder, revision);
  const fetchAll = async (wanted: HubFile[]): Promise<void> => {
    await mkdir(downloads, { recursive: true });
    for (const file of wanted) await download(hub, revision, file, downloads);
  };
  const fetchWeights = (wanted: HubFile[]): Promise<void> => {
    const megabytes = Math.ceil(wanted.reduce((sum, { size }) => sum + size, 0) / 1e6);
    options.onEvent({ type: "notice", message: `Downloading ${source.label} (${megabytes} MB), once, into ${folder}` });
    return fetchAll(wanted);
  };

  const gguf = chooseGguf(source, files);
  if (gguf) {
    await fetchWeights(files.filter(({ path }) => ggufParts(gguf).includes(path)));
    return { path: `${revision}/${basename(gguf)}`, servedModel: `${repo}@${revision}/${gguf}` };
  }

  const tensors = files.filter(({ path }) => WEIGHTS_FILE.test(path));
  if (tensors.length === 0) {
    throw new InputError(`${repo} holds no GGUF file and no model.safetensors. Name a repository with GGUF files.`);
  }
  await fetchAll(files.filter(({ path }) => DESCRIPTION_FILES.includes(path)));
  // Refuses a model that cannot be converted before its weights are fetched.
  readCheckpoint(downloads, repo);
  await fetchWeights(tensors);
  options.onEvent({ type: "notice", message: `Converting ${repo} to GGUF` });
  await convert(downloads, repo, join(folder, CONVERTED), options.signal);
  await rm(downloads, { recursive: true });
  return { path: CONVERTED, servedModel: `${repo}@${revision}/${CONVERTED}` };
}

/** The path of the GGUF file to use, or of its first part. Undefined if the repository has none. */
function chooseGguf({ repo, quantization }: HubSource, files: HubFile[]): string | undefined {
  // An mmproj file is a model's image encoder.
  const models = files
    .map(({ path }) => path)
    .filter((path) => /\.gguf$/i.test(path) && !/mmproj/i.test(path) && ggufParts(path)[0] === path);
  if (models.length === 0 && !quantization) return undefined;
  if (models.length === 0) throw new InputError(`${repo} holds no GGUF files. Leave out ":${quantization}".`);

  const stem = (path: string): string => basename(path).replace(/(-\d{5}-of-\d{5})?\.gguf$/i, "");
  for (const tag of quantization ? [quantization] : PREFERRED_QUANTIZATIONS) {
    const ending = new RegExp(`(^|[-._])${tag.replaceAll(".", "\\.")}$`, "i");
    const matches = models.filter((path) => ending.test(stem(path)));
    // One model may be offered both whole and in parts.
    if (new Set(matches.map(stem)).size === 1) return matches[0];
  }
  if (!quantization && models.length === 1) return models[0];
  throw new InputError(
    `Choose one GGUF file of ${repo} by the end of its name, as local:${repo}:<end>. ` +
      `It has ${[...new Set(models.map(stem))].join(", ")}.`,
  );
}
