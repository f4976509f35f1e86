import "./chess_table.css";
import { useSignal } from "@preact/signals";
import { ArrowUpDown } from "lucide-preact";
import { ChessBoard } from "../../boards/chess/chess_board.tsx";
import { Chat } from "../../chat/chat.tsx";
import type { Play } from "../../table/play.ts";
import { AnalyseButton, AnalysisCard } from "./analysis.tsx";
import { HintCard } from "./hints.tsx";
import { MoveList, ReviewBanner } from "./move_list.tsx";
import { OfferButtons } from "./offers.tsx";
import { PromotionPicker } from "./promotion_picker.tsx";
import { ResultCard } from "./result_card.tsx";
import { SeatCard } from "./seat_card.tsx";
import { StatusLine } from "./status_line.tsx";
import { TableNotices } from "./table_notices.tsx";
import { TableTools } from "./table_tools.tsx";
import { reasonText } from "./wording.ts";

function DrawClaims({ play }: { play: Play }) {
  const seat = play.seat.value;
  if (!seat || !play.playing.value) return null;
  const { claim } = play.live.value;
  const table = play.id;
  const setAuto = async (box: HTMLInputElement) => {
    await play.send({ type: "table.auto-claim", table, enabled: box.checked });
    box.checked = play.seat.value?.autoClaim ?? false;
  };
  return (
    <div class="draw-claims">
      {claim && (
        <button
          type="button"
          class="button primary"
          onClick={() => play.send({ type: "table.claim", table, seq: play.table.value.seq })}
        >
          Claim a draw: {reasonText(claim).toLowerCase()}
        </button>
      )}
      <label class="inline-field">
        <input
          type="checkbox"
          checked={seat.autoClaim}
          onChange={(event) => setAuto(event.currentTarget)}
        />
        Claim draws for me automatically
      </label>
    </div>
  );
}

function ChessSeat({ play, index }: { play: Play; index: number }) {
  const seat = play.table.value.seats[index];
  const material = play.shown.value.view.sides.map(({ points }) => points);
  const lead = (material[index] ?? 0) - (material[1 - index] ?? 0);
  return seat ? <SeatCard play={play} seat={seat} score={lead > 0 ? `+${lead}` : ""} /> : null;
}

export function ChessTable({ play }: { play: Play }) {
  const turned = useSignal(false);
  const flipped = (play.seat.value?.side === 2) !== turned.value;
  const flip = () => {
    turned.value = !turned.value;
  };
  return (
    <main class="chess-table">
      <StatusLine play={play} />
      <div class="far">
        <ChessSeat play={play} index={flipped ? 0 : 1} />
      </div>
      <div class="board-area">
        <ChessBoard snapshot={play.shown.value} entry={play.entry} flipped={flipped} />
        <ReviewBanner play={play} />
      </div>
      <div class="near">
        <ChessSeat play={play} index={flipped ? 1 : 0} />
      </div>
      <div class="record">
        <ResultCard play={play} />
        <TableNotices play={play} />
        <HintCard play={play} />
        <AnalysisCard play={play} />
        <MoveList play={play} />
        <AnalyseButton play={play} />
        <OfferButtons play={play} />
        <DrawClaims play={play} />
        <TableTools play={play}>
          <button type="button" class="button quiet" onClick={flip}>
            <ArrowUpDown /> Flip
          </button>
        </TableTools>
      </div>
      <Chat id={`table:${play.id}`} seated={!!play.seat.value} />
      <PromotionPicker play={play} />
    </main>
  );
}
