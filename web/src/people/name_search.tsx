import { useEffect, useState } from "preact/hooks";
import { useClient } from "../client.ts";

const TYPING_PAUSE_MS = 200;

/** Puts what is typed into the address as `name`, and so returns to a list's first page. */
export function NameSearch({
  label,
  placeholder = label,
}: {
  label: string;
  placeholder?: string;
}) {
  const { router } = useClient();
  const name = router.url.value.searchParams.get("name") ?? "";
  const [typed, setTyped] = useState(name);
  useEffect(() => {
    if (typed.trim() === name) return;
    const search = () => router.remember({ name: typed.trim(), page: undefined });
    const timer = setTimeout(search, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <input
      type="text"
      aria-label={label}
      placeholder={placeholder}
      autocomplete="off"
      spellcheck={false}
      maxLength={40}
      value={typed}
      onInput={(event) => setTyped(event.currentTarget.value)}
    />
  );
}
