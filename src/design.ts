/** The analyses' options that shape a run's conversations. It is apart from registry.ts because storing needs it. */

import * as z from "zod";
import { options as pressure } from "./analyses/pressure/options.js";
import { options as probes } from "./analyses/probes/options.js";
import { options as robustness } from "./analyses/robustness/options.js";
import { sortBy, unique } from "./core/collections.js";
import type { SettingsOf } from "./core/options.js";
import { schemaOf } from "./core/options.js";

const OPTIONS = { ...pressure, ...robustness, ...probes };
type Name = keyof typeof OPTIONS;
type Stored<Of extends Name> = (typeof OPTIONS)[Of]["stored"];
type Settings = SettingsOf<typeof OPTIONS>;

const NAMES = sortBy(Object.keys(OPTIONS) as Name[], (name) => OPTIONS[name].stored.placeInName);

/** Their fields of `selection` in run.json. Of scripts and of languages, the first gives the main figures. */
export const designFields = Object.fromEntries(
  NAMES.map((name) => [OPTIONS[name].stored.field, OPTIONS[name].stored.schema]),
) as { [Of in Name as Stored<Of>["field"]]: Stored<Of>["schema"] };
type StoredDesign = z.infer<z.ZodObject<typeof designFields>>;

/** The study's design. */
export const USUAL_DESIGN: Settings = schemaOf(OPTIONS).parse({});

/** `settings` must give the scripts by name. */
export function storedDesign(settings: Settings): StoredDesign {
  return z
    .object(designFields)
    .parse(Object.fromEntries(NAMES.map((name) => [OPTIONS[name].stored.field, settings[name]])));
}

/** Words for a folder's name, such as "doubt-wrong" and "rounds-3", for each option that departs from the study. */
export function designWords(settings: Settings, stored: StoredDesign): string[] {
  return NAMES.filter((name) => unique([settings[name]].flat()).join() !== String(USUAL_DESIGN[name])).map((name) =>
    [name, stored[OPTIONS[name].stored.field]].flat().join("-"),
  );
}
