import type { ComponentChildren } from "preact";
import type { Axis } from "./geometry.ts";
import type { Picture } from "./scene/picture.ts";

interface Props {
  picture: Picture;
  onHover(cell: number | undefined): void;
  onPick(cell: number | undefined): void;
  onSlice(axis: Axis, layer: number | undefined): void;
  onUnavailable?(): void;
  children?: ComponentChildren;
}

export function CubeView({ children }: Props) {
  return <div class="cube-view">{children}</div>;
}
