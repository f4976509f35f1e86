import { type PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { Batch } from "./batch.ts";
import { discard } from "./disposal.ts";
import { Lens } from "./lens.ts";
import type { ModelSet } from "./model_set.ts";
import { type Limits, Orbit } from "./orbit.ts";
import { Palette } from "./palette.ts";
import { FINGER, MOUSE, type Pointer } from "./picking.ts";
import { PieceSet } from "./piece_set.ts";
import type { Detail } from "./piece_shapes.ts";
import { frame, type Wide } from "./pose.ts";
import { Tiles } from "./tiles.ts";

const MAX_PIXEL_RATIO = 2;

/** What a scene is drawn on. */
export interface Surface {
  canvas: HTMLCanvasElement;
  context: WebGL2RenderingContext;
  /** Lies over the canvas, for text. */
  overlay: HTMLElement;
}

interface Staging {
  camera: PerspectiveCamera;
  limits: Limits;
  wide: Wide;
  detail: Detail;
}

/** What both 3D views share. It draws a frame only when something has changed. */
export abstract class Stage {
  readonly orbit: Orbit;
  protected readonly renderer: WebGLRenderer;
  protected readonly scene = new Scene();
  protected readonly camera: PerspectiveCamera;
  protected readonly palette: Palette;
  protected readonly pieces: PieceSet;
  protected readonly tiles: Tiles;
  readonly #resizes: ResizeObserver;
  readonly #restored = () => this.invalidate();
  /** In CSS pixels. Nothing is drawn while it is nil. */
  #size = { width: 0, height: 0 };
  #frame: number | undefined;
  /** A glide moves the camera within a frame, which must not ask for another. */
  #advancing = false;

  constructor({ canvas, context }: Surface, { camera, limits, wide, detail }: Staging) {
    this.renderer = new WebGLRenderer({ canvas, context, alpha: true });
    this.camera = camera;
    this.palette = new Palette(canvas);
    this.pieces = new PieceSet(this.palette, detail);
    this.tiles = new Tiles(this.palette);
    this.scene.add(camera, this.pieces, this.tiles);
    this.orbit = new Orbit(camera, canvas, limits, () => this.invalidate());
    canvas.addEventListener("webglcontextrestored", this.#restored);
    this.#resizes = new ResizeObserver(() => this.#resize(wide));
    this.#resizes.observe(canvas);
  }

  /** Takes up the page's theme, and a set of models. */
  dress(models: ModelSet | undefined): void {
    this.palette.forget();
    this.pieces.use(models);
    this.tiles.use(models);
    this.invalidate();
  }

  abstract resetCamera(): void;

  dispose(): void {
    cancelAnimationFrame(this.#frame ?? 0);
    this.#size = { width: 0, height: 0 };
    this.#resizes.disconnect();
    this.renderer.domElement.removeEventListener("webglcontextrestored", this.#restored);
    this.orbit.dispose();
    discard(this.scene);
    this.renderer.dispose();
    // Browsers allow few contexts, and would free this one only at some later collection.
    if (!this.renderer.getContext().isContextLost()) this.renderer.forceContextLoss();
  }

  /** Fills the emptied batches for a frame, and says whether another must follow. */
  protected abstract compose(lens: Lens): boolean;

  protected get lens(): Lens {
    return new Lens(this.camera, this.#size.width, this.#size.height);
  }

  protected pointerOf({ clientX, clientY, pointerType }: PointerEvent): Pointer {
    const { left, top } = this.renderer.domElement.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top, ...(pointerType === "touch" ? FINGER : MOUSE) };
  }

  protected invalidate(): void {
    if (!this.#advancing) this.#frame ??= requestAnimationFrame(() => this.#draw());
  }

  #resize(wide: Wide): void {
    const { clientWidth: width, clientHeight: height } = this.renderer.domElement;
    this.#size = { width, height };
    if (width === 0 || height === 0) return;
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    frame(this.camera, width / height, wide);
    // Resizing blanks the canvas, so waiting for the next frame would flicker.
    this.#draw();
  }

  #draw(): void {
    cancelAnimationFrame(this.#frame ?? 0);
    this.#frame = undefined;
    if (this.#size.width === 0 || this.#size.height === 0) return;
    this.#advancing = true;
    const gliding = this.orbit.advance();
    this.#advancing = false;
    this.scene.traverse((object) => object instanceof Batch && object.empty());
    const moving = this.compose(this.lens);
    this.renderer.render(this.scene, this.camera);
    if (gliding || moving) this.invalidate();
  }
}
