import { useState } from "preact/hooks";
import type { Account } from "../../net/protocol.gen.ts";
import { ActChoice } from "./act_controls.tsx";
import { impose, removeLine } from "./acts.tsx";

/** What staff can do about a person, and a line of theirs, wherever they meet them. */
export function StaffTools({ account, line }: { account: Account; line?: number }) {
  const [done, setDone] = useState<string[]>([]);
  const acts = [
    ...(line === undefined ? [] : [removeLine(line)]),
    impose(account, "mute"),
    impose(account, "ban"),
  ];
  return (
    <section class="staff-tools" aria-label="Moderate">
      <h3 class="eyebrow">Moderate</h3>
      <ActChoice
        acts={acts.filter(({ label }) => !done.includes(label))}
        onDone={({ label }) => setDone([...done, label])}
      />
    </section>
  );
}
