import { loadEngine } from "../../engine/engine.ts";
import { useLoaded } from "../../ui/lazy.tsx";
import { Loading } from "../../ui/message.tsx";
import { LocalGamePage } from "./local_game_page.tsx";
import { SetupPage } from "./setup_page.tsx";

/** Games that need no server: the form for a new one, or the one that `game` names. */
export function LocalScreen({ query }: { query: URLSearchParams }) {
  const engine = useLoaded(loadEngine);
  const id = query.get("game");
  if (!engine) return <Loading />;
  return id ? (
    <LocalGamePage engine={engine} id={id} />
  ) : (
    <SetupPage engine={engine} query={query} />
  );
}
