import {
  DirectionalLight,
  Fog,
  HemisphereLight,
  LineSegments,
  MathUtils,
  Mesh,
  Raycaster,
  Scene,
  Vector2,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { type CellFacts, cellFacts } from "../../cell_facts.ts";
import { moveDurationMs } from "../../motion.ts";
import { Armies } from "./armies.ts";
import { axisLabels, lattice } from "./lattice.ts";
import { Marks } from "./marks.ts";
import { Palette } from "./palette.ts";
import { pickCell } from "./picking.ts";
import type { Picture } from "./old_picture.ts";
import { fitCamera, HALF_CUBE, LOOK_AT, startCamera } from "./space.ts";

const MAX_PIXEL_RATIO = 2;
/** Far pieces fade a little into the backdrop, which is the main cue to depth. */
const HAZE_DEPTH = 24;

/** The cube in three dimensions. It draws a frame only when something has changed. */
export class CubeScene {
  readonly #renderer: WebGLRenderer;
  readonly #labels: HTMLElement;
  readonly #camera = startCamera();
  readonly #controls: OrbitControls;
  readonly #scene = new Scene();
  readonly #palette = new Palette();
  readonly #haze = new Fog(this.#palette.named("haze"));
  readonly #armies = new Armies(this.#palette);
  readonly #marks = new Marks(this.#palette);
  readonly #resizes = new ResizeObserver(() => this.#resize());
  #picture: Picture | undefined;
  #cells = new Map<number, CellFacts>();
  #flightEndsAt = 0;
  #frame: number | undefined;

  constructor(canvas: HTMLCanvasElement, context: WebGL2RenderingContext, labels: HTMLElement) {
    this.#renderer = new WebGLRenderer({ canvas, context, alpha: true });
    this.#labels = labels;

    // The lamps ride on the camera, so that the pieces are lit alike from every side.
    const key = new DirectionalLight(0xffffff, 2.1);
    key.position.set(-14, 18, 2);
    const rim = new DirectionalLight(0xbfd2ff, 2.2);
    rim.position.set(22, 6, -42);
    this.#camera.add(key, rim);
    const sky = new HemisphereLight(0xffffff, 0x555c73, 1.25);
    this.#scene.add(this.#camera, sky, lattice(), this.#armies, this.#marks);
    this.#scene.fog = this.#haze;

    this.#controls = new OrbitControls(this.#camera, canvas);
    this.#controls.target.copy(LOOK_AT);
    this.#controls.update();
    this.#controls.saveState();
    this.#controls.minDistance = 3;
    this.#controls.maxDistance = 45;
    this.#controls.maxTargetRadius = HALF_CUBE;
    this.#controls.addEventListener("change", () => this.#invalidate());
    canvas.addEventListener("webglcontextrestored", () => this.#invalidate());
    this.#resizes.observe(canvas);
  }

  show(picture: Picture): void {
    const before = this.#picture?.snapshot;
    if (picture.snapshot !== before) this.#cells = cellFacts(picture.snapshot);
    if (before && picture.snapshot.steps !== before.steps) {
      const next = picture.snapshot.steps === before.steps + 1;
      this.#flightEndsAt =
        next && picture.snapshot.moved ? performance.now() + moveDurationMs() : 0;
    }
    this.#picture = picture;
    this.#invalidate();
  }

  /** The piece or legal target under the pointer. */
  cellAt({ clientX, clientY }: PointerEvent): number | undefined {
    if (!this.#picture) return undefined;
    const { viewpoint, targets, movable, snapshot } = this.#picture;
    const { left, top, width, height } = this.#renderer.domElement.getBoundingClientRect();
    const point = new Vector2(
      (2 * (clientX - left)) / width - 1,
      1 - (2 * (clientY - top)) / height,
    );
    const caster = new Raycaster();
    caster.setFromCamera(point, this.#camera);
    const occupied = snapshot.view.pieces.map(({ cell }) => cell);
    const playable = [...targets.keys(), ...occupied.filter((cell) => movable.has(cell))];
    return pickCell(caster.ray, viewpoint, [playable, occupied]);
  }

  resetCamera(): void {
    this.#controls.reset();
  }

  dispose(): void {
    cancelAnimationFrame(this.#frame ?? 0);
    this.#resizes.disconnect();
    this.#controls.dispose();
    this.#scene.traverse((object) => {
      if (!(object instanceof Mesh || object instanceof LineSegments)) return;
      object.geometry.dispose();
      object.material.dispose();
    });
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  #resize(): void {
    const { clientWidth: width, clientHeight: height } = this.#renderer.domElement;
    if (width === 0 || height === 0) return;
    this.#renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    fitCamera(this.#camera, width / height);
    // Resizing blanks the canvas, so waiting for the next frame would flicker.
    this.#draw();
  }

  #invalidate(): void {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      this.#draw();
    });
  }

  #draw(): void {
    const picture = this.#picture;
    if (!picture) return;
    const left = this.#flightEndsAt - performance.now();
    const progress = left > 0 ? MathUtils.smoothstep(1 - left / moveDurationMs(), 0, 1) : 1;
    const arrows = picture.snapshot.traces[0]?.action.arrows ?? [];
    this.#armies.show(this.#cells, picture, { arrows, progress });
    this.#marks.show(picture);
    this.#haze.near = this.#camera.position.length() - HALF_CUBE;
    this.#haze.far = this.#haze.near + HAZE_DEPTH;
    this.#renderer.render(this.#scene, this.#camera);
    this.#drawLabels(picture);
    if (left > 0) this.#invalidate();
  }

  #drawLabels({ viewpoint }: Picture): void {
    const spans = axisLabels(viewpoint, this.#camera).map(({ text, x, y }) => {
      const span = document.createElement("span");
      span.textContent = text;
      span.style.left = `${100 * x}%`;
      span.style.top = `${100 * y}%`;
      return span;
    });
    this.#labels.replaceChildren(...spans);
  }
}
