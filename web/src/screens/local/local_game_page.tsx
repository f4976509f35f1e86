import { type Client, useClient } from "../../client.ts";
import type { Engine } from "../../engine/engine.ts";
import { preloadEngines, Searcher } from "../../engine/searcher.ts";
import { causeOf } from "../../net/api.ts";
import type { Command } from "../../net/connection.ts";
import { flag } from "../../settings/setting.ts";
import { type LocalGame, levelOf } from "../../table/local_game.ts";
import { loadGame, saveGame, storedText, watchGame } from "../../table/local_games.ts";
import { paceAmong } from "../../table/local_pace.ts";
import { LocalSession } from "../../table/local_session.ts";
import { Play } from "../../table/play.ts";
import { Loading, Message } from "../../ui/message.tsx";
import { useOwned } from "../../ui/owned.ts";
import { TablePage } from "../table/table_page.tsx";
import { RescueButton } from "./unreadable_game.tsx";

/** Two people can share one view of a chess board, but a rival's view of the cube is bewildering. */
const FOLLOWS_TURN = {
  chess: flag("local.chess-faces-mover", false),
  cube: flag("local.cube-faces-mover", true),
};

interface OpenGame {
  play?: Play;
  /** Why the game cannot be opened. With neither field, there is no such game. */
  failure?: string;
  dispose(): void;
}

/** Throws if the rules refuse the game. */
function resume(client: Client, engine: Engine, game: LocalGame): OpenGame {
  const tell = (text: string) => {
    client.notice.value = { text };
  };
  let stored = true;
  const onChange = (changed: LocalGame) => {
    const wasStored = stored;
    stored = saveGame(changed);
    if (wasStored && !stored) tell("This browser cannot store the game. Download it to keep it.");
  };
  const followsTurn = FOLLOWS_TURN[game.setup.profile === null ? "chess" : "cube"];
  const aiSeats = game.seats.filter(levelOf).length;
  if (aiSeats > 0) preloadEngines();
  const ai = { searcher: new Searcher(), pace: paceAmong(aiSeats) };
  const localSession = new LocalSession({ engine, game, ...ai, followsTurn, onChange });
  const send = async (command: Command) => {
    const answer = await localSession.send(command);
    if (answer.type === "error") tell(answer.message);
    return answer;
  };
  const { table, account } = localSession;
  const play = new Play({ id: game.id, engine, table, account, send, localSession });
  const stopWatching = watchGame(game.id, (changed) => {
    try {
      localSession.adopt(changed);
    } catch (error) {
      tell(`Another tab's version of this game is refused: ${causeOf(error)}`);
    }
  });
  const dispose = () => {
    stopWatching();
    play.dispose();
    localSession.dispose();
  };
  return { play, dispose };
}

function open(client: Client, engine: Engine, id: string): OpenGame {
  const failed = (error?: unknown) => ({
    failure: error ? causeOf(error) : undefined,
    dispose() {},
  });
  const game = loadGame(id);
  if (!game || game instanceof Error) return failed(game);
  try {
    return resume(client, engine, game);
  } catch (error) {
    return failed(error);
  }
}

export function LocalGamePage({ engine, id }: { engine: Engine; id: string }) {
  const client = useClient();
  const opened = useOwned(() => open(client, engine, id), [id]);
  if (!opened) return <Loading />;
  if (opened.play) return <TablePage play={opened.play} />;
  const text = storedText(id);
  return (
    <Message
      title={opened.failure ? "This game cannot be opened" : "No such game here"}
      text={opened.failure ?? "A local game is kept only in the browser where it was begun."}
    >
      <a class="button" href="/local">
        New local game
      </a>
      {text && <RescueButton id={id} text={text} />}
    </Message>
  );
}
