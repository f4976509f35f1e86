import "./how_to_play.css";
import { GraduationCap } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Play } from "../../table/play.ts";
import { Piece, pieceName } from "../../ui/piece.tsx";
import { capitalised } from "../../ui/sides.tsx";

/** The numbers of a rules file that the text quotes. Each is there only where it applies. */
interface Parameters {
  points?: Record<string, number>;
  mate_points?: number;
  reprieve_rounds?: number;
  anchors_to_win?: number;
  layer_turns?: number;
}

const MOVES = {
  P: "Steps away from its home face: one cell, or two while on that face. Captures on the 8 cells around the one ahead.",
  N: "Leaps two cells along one axis and one along another.",
  R: "Slides along one axis.",
  B: "Slides along two or three axes at once.",
  Q: "Slides like a rook or a bishop, in 26 directions.",
  K: "Steps one cell in any direction.",
};

function Topic({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <p>
      <strong>{name}.</strong> {children}
    </p>
  );
}

function ChessHelp() {
  return (
    <>
      <Topic name="Moving">
        Click a piece and then a marked square, or drag it there. To castle, move the king on to its
        rook.
      </Topic>
      <Topic name="Draws">
        When a position comes a third time, or 50 moves pass with no capture or pawn move, a button
        lets you claim a draw. The fifth time, or 75 moves, draws at once.
      </Topic>
      <Topic name="Looking back">
        Click a move, or step through the game with the left and right arrow keys.
      </Topic>
    </>
  );
}

function RaceHelp({ anchors_to_win, layer_turns }: Parameters) {
  return (
    <>
      <Topic name="Goal">
        Bring your pieces to their targets, the dashed cells on the golden core. A target is
        anchored while it holds your piece of its type and the top piece there is yours. Each anchor
        scores a point after each of your actions, and {anchors_to_win} anchors at the start of your
        turn win at once.
      </Topic>
      <Topic name="Stacks">
        In the core, pieces land on top of one another, and only the top one moves. Outside it, a
        captured piece goes home, or to your reserve if its place there is taken. There is no check,
        and you may always pass.
      </Topic>
      {!!layer_turns && (
        <Topic name="Layer turns">
          In place of a move, turn any layer with all that stands in it. You have {layer_turns} for
          the game.
        </Topic>
      )}
    </>
  );
}

function BattleHelp({ mate_points, reprieve_rounds, seats }: Parameters & { seats: number }) {
  return (
    <Topic name="Goal">
      Score the most points by the last round, or be the last side left. A capture scores the
      piece’s value. Mate scores {mate_points} and takes the whole army off the board.
      {seats > 2 &&
        !!reprieve_rounds &&
        ` Nobody can be mated before round ${reprieve_rounds + 1}.`}
    </Topic>
  );
}

function PieceMoves({ points }: Parameters) {
  return (
    <ul>
      {Object.entries(MOVES).map(([type, text]) => {
        const value = points?.[pieceName(type)];
        const worth = value === undefined ? "" : `, ${value} ${value === 1 ? "point" : "points"}`;
        return (
          <li key={type}>
            <Piece type={type} tone="white" />
            <Topic name={capitalised(pieceName(type)) + worth}>{text}</Topic>
          </li>
        );
      })}
    </ul>
  );
}

/** Chosen by what the game has, not by its name, so that an operator's rules are explained too. */
function CubeHelp({ play, parameters }: { play: Play; parameters: Parameters }) {
  const { core, sides } = play.live.value.view;
  const race = core.length > 0;
  return (
    <>
      {/* In a tab of its own, since a player who leaves the table counts as away. */}
      <a class="button" href="/learn" target="_blank" rel="noopener">
        <GraduationCap /> Learn the cube in five minutes
      </a>
      {sides.length === 1 && (
        <Topic name="Goal">
          There is none: move your army about, and see where each piece can go.
        </Topic>
      )}
      {race && <RaceHelp {...parameters} />}
      {!race && sides.length > 1 && <BattleHelp {...parameters} seats={sides.length} />}
      {sides.some(({ armies }) => armies.length > 1) && (
        <Topic name="Three armies">
          Your armies make every move together, each from its own face. Move any of the three linked
          pieces, and the others follow.
        </Topic>
      )}
      <Topic name="Moving">
        The flat boards are the cube’s eight slices. Pick a piece in either view, then a marked
        cell. Arrows show your rivals’ last moves.{!race && " A pawn promotes on the far face."}
      </Topic>
      <PieceMoves {...parameters} />
    </>
  );
}

export function HowToPlay({ play }: { play: Play }) {
  const { profile } = play.table.value.created;
  return (
    <div class="how-to-play">
      {profile ? <CubeHelp play={play} parameters={JSON.parse(profile)} /> : <ChessHelp />}
    </div>
  );
}
