import { useClient } from "../../client.ts";
import type { RulesInfo } from "../../net/protocol.gen.ts";
import { rulesBlurb } from "../../ui/rules_blurb.ts";
import { RulesIcon } from "../../ui/rules_icon.tsx";
import type { PartProps } from "./form_part.tsx";
import { changeRules } from "./table_form.ts";

export function RulesPart({ form, intent, change, offered }: PartProps & { offered: RulesInfo[] }) {
  const client = useClient();
  return (
    <fieldset class="rules-choice" aria-label="Rules">
      {offered.map((rules) => (
        <label key={rules.id} class="card">
          <input
            type="radio"
            name="rules"
            checked={rules.id === form.rules.id}
            onChange={() => change(changeRules(form, rules, intent, client.enginesFor(rules.id)))}
          />
          <RulesIcon rules={rules} />
          <strong>{rules.title}</strong>
          <span class="muted">{rulesBlurb(rules)}</span>
        </label>
      ))}
    </fieldset>
  );
}
