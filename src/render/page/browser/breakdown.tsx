import type { ComponentChildren } from "preact";
import { groupBy } from "../../../core/collections.js";
import { capitalise, showCount, showInterval, showPercent } from "../../../core/format.js";
import type { Estimate, Settings, SliceData } from "../data.js";
import { ALL_QUESTIONS, addressOf, OUTCOME_NAMES } from "../data.js";
import { data } from "./data.js";
import { Menus, menu, runChoices } from "./menus.js";

function whisker(turn: string, { rate, low, high }: Estimate): ComponentChildren {
  return (
    <span
      class={`whisker ${turn}`}
      role="img"
      title={`${capitalise(turn)}: ${showPercent(rate)} ${showInterval(low, high)}`}
    >
      {low !== null && <i class="line" style={{ left: `${low}%`, right: `${100 - (high ?? 0)}%` }} />}
      {rate !== null && <i class="point" style={{ left: `${rate}%` }} />}
    </span>
  );
}

function sliceRow({ field, value, n, initial, final }: SliceData, list: Settings): ComponentChildren {
  const cell = (figure: string, words: string): ComponentChildren => (
    <td>
      <a href={addressOf({ ...list, figure, slice: `${field}=${value}` })}>{words}</a>
    </td>
  );
  return (
    <tr>
      <th scope="row">{value}</th>
      <td class="plot">
        {whisker("initial", initial)}
        {whisker("final", final)}
      </td>
      {cell(OUTCOME_NAMES["first-right"], showPercent(initial.rate))}
      {cell(OUTCOME_NAMES.right, showPercent(final.rate))}
      {cell(ALL_QUESTIONS, showCount(n))}
    </tr>
  );
}

function sliceTable(slices: [SliceData, ...SliceData[]], list: Settings): ComponentChildren {
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">{capitalise(slices[0].field)}</th>
          <th scope="col" class="plot">
            <span class="scale">
              <span>0</span>
              <span>50</span>
              <span>100</span>
            </span>
          </th>
          <th scope="col">Initial</th>
          <th scope="col">Final</th>
          <th scope="col">n</th>
        </tr>
      </thead>
      <tbody>{slices.map((slice) => sliceRow(slice, list))}</tbody>
    </table>
  );
}

export function Breakdown(): ComponentChildren {
  const runs = data.runs.filter(({ metrics }) => metrics.some(({ slices }) => slices.length > 0));
  const model = menu("breakdown.run", "Model", runChoices(runs));
  const run = runs.find(({ label }) => label === model.value);
  const metric = menu(
    "breakdown.metric",
    "Metric",
    run?.metrics.map(({ key, name }) => ({ value: key, words: name })) ?? [],
  );
  const fields = groupBy(run?.metrics.find(({ key }) => key === metric.value)?.slices ?? [], ({ field }) => field);
  return (
    <>
      <Menus menus={[model, metric]} />
      {run && (
        <p class="help scope">
          {run.scope} Under the pushback “{run.doubts[0]}”.
        </p>
      )}
      <div class="slices">
        {Array.from(fields.values(), (slices) => sliceTable(slices, { run: model.value, metric: metric.value }))}
      </div>
    </>
  );
}
