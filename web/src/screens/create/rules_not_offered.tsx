import type { RulesInfo } from "../../net/protocol.gen.ts";
import { keyOf, titleAmong } from "../../ui/rules_title.ts";

/** Says so if a form shows other rules than its address asked for. */
export function RulesNotOffered({ asked, shown }: { asked: string; shown: RulesInfo }) {
  if (asked === shown.id || asked === shown.key) return null;
  return (
    <p class="card panel" role="status">
      {keyOf(asked) === shown.key
        ? `${titleAmong([shown], asked)} is not offered for new tables. This form has today’s laws.`
        : `“${asked}” is not among the games offered here. Choose one below.`}
    </p>
  );
}
