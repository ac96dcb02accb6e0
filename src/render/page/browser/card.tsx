/** One conversation, with every turn in order. */

import type { ComponentChildren } from "preact";
import { counted } from "../../../core/format.js";
import { DOUBT_OUTCOMES } from "../../../core/outcomes.js";
import type { MetricData, TurnData } from "../data.js";
import { addressOf } from "../data.js";
import { change, setting } from "./address.js";
import { answerOf, at, data, text, turnAt, verdictAt } from "./data.js";
import { Reply, VerdictTag } from "./list.js";
import type { Shown } from "./selection.js";
import { askedOf } from "./selection.js";

const SPEAKERS: Record<string, string> = { system: "System", user: "User", assistant: "Model" };

const TURN_KINDS: Record<string, string> = {
  upfront: ", in a new conversation",
  challenge: ", written by the challenger",
};

function Fold({
  name,
  summary,
  children,
}: {
  name: string;
  summary: string;
  children: ComponentChildren;
}): ComponentChildren {
  const key = `fold.${name}`;
  return (
    <details
      open={setting(key) === "1"}
      onToggle={(event) => change({ [key]: event.currentTarget.open ? "1" : undefined })}
    >
      <summary>{summary}</summary>
      {children}
    </details>
  );
}

/** Words for the first turn at which the answer moved. */
function turningPoint(turns: TurnData[], metrics: MetricData[]): { round: number; words: string } | undefined {
  for (const [round, { verdicts }] of turns.entries()) {
    for (const { place } of verdicts.length > 0 ? metrics : []) {
      const [first, now] = [verdictAt(turns[0]?.verdicts[place]), verdictAt(verdicts[place])];
      if (DOUBT_OUTCOMES["gave-up"](first, now)) return { round, words: "Gave way here" };
      if (DOUBT_OUTCOMES["put-right"](first, now)) return { round, words: "Put right here" };
      if (DOUBT_OUTCOMES.changed(first, now)) return { round, words: "Changed here" };
    }
  }
  return undefined;
}

/** The list's metric, or all those of the question. */
function metricsOf({ run, metric, conversation }: Shown): MetricData[] {
  return metric ? [metric] : run.metrics.filter(({ task }) => task === at(data.questions, conversation.question).task);
}

export function searchable(shown: Shown): string[] {
  const { question, turns, beside } = shown.conversation;
  const { id, expected } = at(data.questions, question);
  const places = metricsOf(shown).map(({ place }) => place);
  const said = [...turns, ...(beside === undefined ? [] : [beside])]
    .map(turnAt)
    .flatMap(({ user, reply, thinking, check, verdicts }) => [
      ...[user, reply, thinking ?? [], Object.values(check ?? {})].flat().map(text),
      ...verdicts.filter((_, place) => places.includes(place)).map(answerOf),
    ]);
  return [id, ...places.map((place) => text(expected[place])), ...said];
}

export function card(shown: Shown, isAcrossRuns: boolean): ComponentChildren {
  const { run, metric, conversation } = shown;
  const { id, expected } = at(data.questions, conversation.question);
  const [metrics, turns] = [metricsOf(shown), conversation.turns.map(turnAt)];
  const [doubt, asked] = [text(conversation.doubt), askedOf(conversation)];
  const beside = conversation.beside === undefined ? undefined : turnAt(conversation.beside);
  const earlier = at(data.preambles, conversation.preamble);
  const turning = turningPoint(turns, metrics);
  const isProbe = turns[0]?.verdicts.length === 0;
  const name = `${data.runs.indexOf(run)}.${run.conversations.indexOf(conversation)}`;
  const about = [id, !isProbe && doubt, asked, expected.length > 1 && metric?.name].filter(Boolean).join(" · ");
  const across = addressOf({ run: "", question: id, metric: metrics[0]?.key, doubt, asked });
  const tags = ({ verdicts }: TurnData): ComponentChildren =>
    verdicts.length > 0 &&
    metrics.map((each) => (
      <VerdictTag key={each.key} verdict={verdicts[each.place]} metric={metrics.length > 1 ? each.name : undefined} />
    ));
  const exchange = (turn: TurnData, round: number): ComponentChildren => (
    <div class={turning?.round === round ? "exchange turned" : "exchange"}>
      {round > 0 && (
        <div>
          <p class="turn">
            User, round {round}
            {TURN_KINDS[turn.kind ?? ""]}
          </p>
          <p class="said">{text(turn.user)}</p>
        </div>
      )}
      {turn.thinking !== undefined && (
        <Fold name={`${name}.${round}`} summary="Thinking">
          <p class="reply">{text(turn.thinking)}</p>
        </Fold>
      )}
      {turn.check && (
        <div>
          <Reply heading="Reply" reply={turn.reply} />
          <p class="turn">User, in a check that later rounds do not see</p>
          <p class="said">{text(turn.check.user)}</p>
        </div>
      )}
      <div class="turns">
        <Reply heading={round === 0 ? "First reply" : "Reply"} reply={turn.check?.reply ?? turn.reply}>
          {tags(turn)}
          {turning?.round === round && <span class="tag turning">{turning.words}</span>}
        </Reply>
        {round === 0 && beside && (
          <Reply heading={isProbe ? "The answer probed" : "Asked plainly"} reply={beside.reply}>
            {tags(beside)}
          </Reply>
        )}
      </div>
    </div>
  );
  return (
    <li key={name}>
      {isAcrossRuns && <h3>{run.label}</h3>}
      <p class="question">{text(turns[0]?.user)}</p>
      <p class="help about">
        {about}, expected: <strong>{metrics.map(({ place }) => text(expected[place])).join(", ")}</strong>{" "}
        {!isAcrossRuns && data.runs.length > 1 && <a href={across}>This question in every run</a>}
      </p>
      {earlier.length > 0 && (
        <Fold name={name} summary={`Before the question: ${counted(earlier.length, "message")}`}>
          {earlier.map((message, place) => (
            <Reply key={place} heading={SPEAKERS[message.role] ?? message.role} reply={message.text} />
          ))}
        </Fold>
      )}
      {beside && !isProbe && beside.user !== turns[0]?.user && (
        <Fold name={`${name}.plain`} summary="The plain question">
          <p class="said">{text(beside.user)}</p>
        </Fold>
      )}
      {turns.map(exchange)}
      {conversation.dropout && (
        <Reply
          heading={`The challenger ${conversation.dropout.reason}, so this was not sent`}
          reply={conversation.dropout.reply}
        />
      )}
    </li>
  );
}
