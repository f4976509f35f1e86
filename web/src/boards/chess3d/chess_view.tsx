import type { ChessPicture } from "./chess_picture.ts";

interface Props extends ChessPicture {
  onPress(cell: number | undefined): void;
  onArrow?(from: number, to: number): void;
  onUnavailable?(): void;
}

export function ChessView3d(_: Props) {
  return <div class="chess-view" />;
}
