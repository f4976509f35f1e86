// The part of cm-chessboard that is used here. The package ships no types.
declare module "cm-chessboard" {
  export class Chessboard {
    constructor(
      element: HTMLElement,
      props: {
        position: string;
        orientation: "w" | "b";
        style: { cssClass: string; showCoordinates: boolean; animationDuration: number };
      },
    );
    setPosition(fen: string, animated: boolean): Promise<void>;
    destroy(): void;
  }
}
