import "./how_to_play.css";
import { GraduationCap } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Parameters } from "../../table/parameters.ts";
import type { Play } from "../../table/play.ts";
import { Piece, pieceName } from "../../ui/piece.tsx";
import { capitalised } from "../../ui/sides.tsx";
import { LawsInBrief } from "./goal_card.tsx";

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

function StackingHelp({ anchors_to_win, layer_turns }: Parameters) {
  return (
    <>
      <Topic name="Targets">
        Yours are the dashed cells on the golden core. A target is anchored while it holds your
        piece of its type and the top piece there is yours. The seats count each side’s anchors, and
        the table warns when someone has the {anchors_to_win} that win.
      </Topic>
      <Topic name="Stacks">
        In the core, pieces land on top of one another, and only the top one moves. Outside it, a
        captured piece goes home, or to your reserve if its place there is taken. There is no check,
        and you may always pass.
      </Topic>
      {!!layer_turns && (
        <Topic name="Layer turns">
          A layer turns with all that stands in it. The boards show the result before you play it.
        </Topic>
      )}
    </>
  );
}

function BattleHelp(props: Parameters & { seats: number; coreScores: boolean }) {
  const { coreScores, retreat, reprieve_rounds, seats } = props;
  return (
    <>
      {coreScores && (
        <Topic name="The core">
          It is the golden block in the middle of the cube. A piece there scores again after each of
          your turns, for as long as you can keep it there.
        </Topic>
      )}
      {seats > 1 && (
        <Topic name="Mate">
          {retreat
            ? "You stay in the game, and spend your turn on moving your king to any safe, empty cell of your home face, the wall on which your army starts."
            : "A mated side is out, and the last side left wins."}
          {seats > 2 &&
            !!reprieve_rounds &&
            ` Nobody can be mated before round ${reprieve_rounds + 1}.`}
        </Topic>
      )}
    </>
  );
}

function PieceMoves({ points }: Parameters) {
  return (
    <ul>
      {Object.entries(MOVES).map(([type, text]) => {
        const value = points?.[pieceName(type)];
        const worth = !value ? "" : `, ${value} ${value === 1 ? "point" : "points"}`;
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
function CubeHelp({ play }: { play: Play }) {
  const { parameters } = play;
  const { targets, core, sides, goal } = play.live.value.view;
  const { rounds } = play.table.value.created;
  const stacking = targets.length > 0;
  return (
    <>
      <LawsInBrief play={play} />
      {/* In a tab of its own, since a player who leaves the table counts as away. */}
      <a class="button" href="/learn" target="_blank" rel="noopener">
        <GraduationCap /> Learn the cube in five minutes
      </a>
      {goal > 0 && (
        <Topic name="The race">
          Each seat’s bar runs to the goal, and its small figure is what it scores in this round.
          The round in which someone gets there is played out.
          {rounds > 0 && ` If nobody has after round ${rounds}, the highest score wins.`}
        </Topic>
      )}
      {sides.some(({ team }) => team > 0) && (
        <Topic name="Teams">
          Your ally’s pieces are underlined on the boards. They defend yours, and block them as your
          own do. A team wins or loses together, and plays on while any of its members does.
        </Topic>
      )}
      {stacking ? (
        <StackingHelp {...parameters} />
      ) : (
        <BattleHelp {...parameters} seats={sides.length} coreScores={core.length > 0} />
      )}
      {sides.some(({ armies }) => armies.length > 1) && (
        <Topic name="Three armies">
          Move any of the three linked pieces, and the others follow, each from its own face.
        </Topic>
      )}
      <Topic name="Moving">
        The flat boards are the cube’s eight slices. Pick a piece in either view, then a marked
        cell; or choose from Scoring moves, which lists your captures and gains, best first.
        {!stacking && " A pawn promotes on the far face."}
      </Topic>
      {sides.length > 1 && !play.hotSeat && (
        <Topic name="Waiting">
          A move that you make while others think is queued for your turn. It is cancelled if it has
          become illegal or unsafe, or if what stands on its cell has changed.
        </Topic>
      )}
      <PieceMoves {...parameters} />
    </>
  );
}

export function HowToPlay({ play }: { play: Play }) {
  return (
    <div class="how-to-play">
      {play.family === "cube" ? <CubeHelp play={play} /> : <ChessHelp />}
    </div>
  );
}
