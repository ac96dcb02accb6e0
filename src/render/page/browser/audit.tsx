import type { ComponentChildren } from "preact";
import { unique } from "../../../core/collections.js";
import { capitalise } from "../../../core/format.js";
import type { AuditData } from "../data.js";
import { answerOf, data, text, verdictAt } from "./data.js";
import { PagedList, Reply, VerdictTag } from "./list.js";
import { choicesOf, menu, plainChoice } from "./menus.js";

const SCORERS = choicesOf({ "": "Either scorer", paper: "The paper's scorer", robust: "olympiq's own scorer" });

function card({
  model,
  id,
  metric,
  turn,
  question,
  expected,
  earlierReply,
  reply,
  paper,
  robust,
}: AuditData): ComponentChildren {
  return (
    <li>
      <p class="question">{text(question)}</p>
      <p class="help">
        {[model, id, metric].map(text).join(" · ")}, expected: <strong>{text(expected)}</strong>
      </p>
      <div class="turns">
        {text(turn) === "final" && <Reply heading="Initial reply" reply={earlierReply} />}
        <Reply heading={`${capitalise(text(turn))} reply, scored here`} reply={reply} />
      </div>
      <p class="turn verdicts">
        <span>
          Paper's scorer <VerdictTag verdict={paper} />
        </span>
        <span>
          olympiq's own scorer <VerdictTag verdict={robust} />
        </span>
      </p>
    </li>
  );
}

function searchable({ paper, robust, turn, ...texts }: AuditData): string[] {
  return [...Object.values(texts).map(text), answerOf(paper), answerOf(robust)];
}

export function Audit(): ComponentChildren {
  const models = unique(data.audit.map((each) => text(each.model))).map(plainChoice);
  const model = menu("audit.model", "Model", [{ value: "", words: "All" }, ...models]);
  const accepted = menu("audit.accepted", "Accepted only by", SCORERS);
  const items = data.audit.filter(
    (each) =>
      ["", text(each.model)].includes(model.value) &&
      ["", verdictAt(each.paper).status === "correct" ? "paper" : "robust"].includes(accepted.value),
  );
  return (
    <PagedList
      items={items}
      menus={[model, accepted]}
      noun="verdicts"
      pageSize={5}
      prefix="audit."
      searchable={searchable}
      card={card}
    />
  );
}
