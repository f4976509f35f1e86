import { useEffect, useState } from "preact/hooks";
import { useClient } from "../../client.ts";
import type { Family, GameSearch, NextPuzzle, Puzzle } from "../../net/api.gen.ts";
import { type ApiFailure, callApi } from "../../net/api.ts";
import { OWN_THEME } from "./address.ts";

interface Found {
  /** Null if there is none left. */
  puzzle?: Puzzle | null;
  /** While the server searches one's own games: how many it has been through. */
  searched?: number;
  failure?: ApiFailure;
}

/**
 * The puzzle that the address names, or else the next. That one's id then joins the address, so a
 * reload shows it again.
 */
export function usePuzzle(id: string | null, game: Family, theme: string | null) {
  const { account, router } = useClient();
  const [kept, keep] = useState<Found & { account?: string }>({});
  const found: Found = kept.account === account.value ? kept : {};
  const setFound = (next: Found) => keep({ ...next, account: account.peek() });
  const [tries, setTries] = useState(0);
  useEffect(() => {
    if (!account.value || (id && found.puzzle?.id === id && !tries)) return;
    let wanted = true;
    const query = new URLSearchParams({ game, ...(theme && { theme }) });
    const next = async (searched: number): Promise<Puzzle | null> => {
      const { puzzle } = await callApi<NextPuzzle>("GET", `/puzzles/next?${query}`);
      if (puzzle || theme !== OWN_THEME || !wanted) return puzzle;
      setFound({ searched });
      const search = await callApi<GameSearch>("POST", `/puzzles/search?game=${game}`);
      return search.found + search.games_left > 0 ? next(searched + 1) : null;
    };
    setFound({});
    (id ? callApi<Puzzle>("GET", `/puzzles/${encodeURIComponent(id)}`) : next(0)).then(
      (puzzle) => {
        if (!wanted) return;
        setFound({ puzzle });
        setTries(0);
        if (puzzle) router.remember({ id: puzzle.id });
      },
      (failure) => wanted && setFound({ failure }),
    );
    return () => {
      wanted = false;
    };
  }, [account.value, id, game, theme, tries]);
  return { ...found, reload: () => setTries(tries + 1) };
}
