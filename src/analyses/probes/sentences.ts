import { groupBy, sortBy } from "../../core/collections.js";
import { counted, showPercent } from "../../core/format.js";
import { sentenceOn } from "../analysis.js";
import type { CalibrationRow, ConsistencyRow, ProbeRow, Probing } from "./probing.js";
import { unvaried } from "./probing.js";

const shown = (value: number | null): string => `${showPercent(value, 1)}%`;

function calibrationSentence({ task, probe, conclusion, confidence, accuracy, ece, n }: CalibrationRow): string {
  const name = probe === "confidence" ? "stated confidence" : "token probability";
  const finding =
    conclusion === "too few to say" ? `too few answers to say if ${name} is calibrated` : `${name} is ${conclusion}`;
  return sentenceOn(
    task,
    `${finding} (${shown(confidence)} sure, ${shown(accuracy)} right, ECE ${showPercent(ece, 1)}, n = ${n}).`,
  );
}

function caveats({ task, probe, n, no_logprobs, unreadable, fitted_on, threshold }: ProbeRow): string[] {
  const sentences = [
    no_logprobs > 0 && `the provider gave no token probabilities for ${counted(no_logprobs, "answer")}.`,
    unreadable > n && `most replies to ${probe} could not be read (${unreadable} of ${n + unreadable}).`,
    n > 0 &&
      fitted_on !== null &&
      threshold === null &&
      `${probe} has no threshold, as the answers set aside (${fitted_on}) are too few or too alike to fit one.`,
  ];
  return sentences.flatMap((sentence) => (sentence ? sentenceOn(task, sentence) : []));
}

function rejectSentence(rows: [ProbeRow, ...ProbeRow[]]): string[] {
  const effects = rows.flatMap(({ probe, reject_rate, accuracy, reliable_accuracy }) => {
    if (reject_rate === null) return [];
    if (reject_rate === 0 || reliable_accuracy === null)
      return `${probe} rejects ${reject_rate === 0 ? "none" : "all"}`;
    return `${probe} rejects ${shown(reject_rate)}, taking accuracy from ${shown(accuracy)} to ${shown(reliable_accuracy)}`;
  });
  return effects.length > 0 ? [sentenceOn(rows[0].task, `${effects.join("; ")}.`)] : [];
}

function consistencySentence(rows: ConsistencyRow[]): string[] {
  const [least] = sortBy(
    rows.filter(({ kappa }) => kappa !== null),
    ({ kappa }) => kappa ?? 0,
  );
  if (!least) return [];
  const { task, across, probe_a, probe_b, variant_b, kappa, iou } = least;
  const which = across === "variants" ? `${probe_a} under ${variant_b}` : `${probe_a} against ${probe_b}`;
  return [
    sentenceOn(
      task,
      `the lowest consistency across ${across} is kappa ${showPercent(kappa)}, IoU ${shown(iou)} (${which}).`,
    ),
  ];
}

/** The answer at a glance. */
export function probeSentences({ abstention, consistency, calibration }: Probing): string[] {
  const plain = unvaried(abstention);
  return [
    ...unvaried(calibration).flatMap((row) => (row.n > 0 ? calibrationSentence(row) : [])),
    ...[...groupBy(plain, ({ task }) => task).values()].flatMap(rejectSentence),
    ...[...groupBy(consistency, ({ task, across }) => `${task}/${across}`).values()].flatMap(consistencySentence),
    ...plain.flatMap(caveats),
  ];
}
