import { createRequire } from "node:module";
import { OLDEST_BROWSERS } from "../browsers.ts";

interface Support {
  version_added: string | false;
  prefix?: string;
  alternative_name?: string;
  flags?: unknown;
}
type Members = Record<string, { __compat?: { support: Record<string, Support | Support[]> } }>;

const { api }: { api: Record<string, Members> } = createRequire(import.meta.url)(
  "@mdn/browser-compat-data",
);

const INTERFACES =
  /^(Node|Document|Element|HTML(Dialog|Input|Select|TextArea)?Element|(Mouse|Pointer|Keyboard)Event)$/;

/** The client's own objects have these too. */
const OWN_NAMES = ["capture"];

function has(support: Support | Support[] | undefined, version: number): boolean {
  return [support ?? []].flat().some(({ version_added, prefix, alternative_name, flags }) => {
    const since = Number.parseFloat(String(version_added).replace("≤", ""));
    return since <= version && !prefix && !alternative_name && !flags;
  });
}

/**
 * The members of DOM objects that one of the oldest browsers lacks, by MDN's data. A linter without
 * types knows only a name, so one that any interface has everywhere is left out.
 */
export function missingMembers(): { property: string; message: string }[] {
  const members = Object.entries(api).flatMap(([owner, own]) =>
    Object.entries(own).map(([property, { __compat }]) => {
      const lacking = OLDEST_BROWSERS.find(
        ({ mdn, version }) => !has(__compat?.support[mdn], version),
      );
      return { owner, property, lacking };
    }),
  );
  const safe = new Set(members.filter(({ lacking }) => !lacking).map(({ property }) => property));
  for (const name of OWN_NAMES) safe.add(name);
  const missing = new Map(
    members
      .filter(({ owner, property }) => INTERFACES.test(owner) && !safe.has(property))
      .map(({ property, lacking }) => [property, `${lacking?.name} ${lacking?.version} lacks it.`]),
  );
  return [...missing].map(([property, message]) => ({ property, message }));
}
