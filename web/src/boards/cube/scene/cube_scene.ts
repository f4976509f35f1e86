import { DirectionalLight, Fog, HemisphereLight, MathUtils } from "three";
import { Captions } from "../../three/captions.ts";
import type { Lens } from "../../three/lens.ts";
import type { Pose } from "../../three/pose.ts";
import { Stage, type Surface } from "../../three/stage.ts";
import { Tween } from "../../three/tween.ts";
import { Armies } from "./armies.ts";
import { chips, rulers } from "./labels.ts";
import { Lattice } from "./lattice.ts";
import type { Look } from "./look.ts";
import { Marks } from "./marks.ts";
import { Paint } from "./paint.ts";
import type { Picture } from "./picture.ts";
import { cubeWide, facing, HALF_CUBE, HOME, startCamera } from "./space.ts";
import { cellMeant } from "./spots.ts";
import { type Stack, stacksOf } from "./stacks.ts";
import { Visibility } from "./visibility.ts";

const LIMITS = { nearest: 2, farthest: 45, lowestDeg: -88, roam: 1.75 * HALF_CUBE };
/** Far pieces fade a little into the backdrop, which is a cue to depth. */
const HAZE_DEPTH = 30;
const MOVE_MS = 420;
const TURN_MS = 900;

/** The cube in three dimensions. */
export class CubeScene extends Stage {
  readonly #haze = new Fog(0);
  readonly #paint = new Paint(this.palette);
  readonly #lattice = new Lattice(this.palette, this.#paint, this.tiles);
  readonly #armies = new Armies(this.palette, this.pieces, this.#paint);
  readonly #marks = new Marks(this.palette, this.#paint);
  readonly #rulers: Captions;
  readonly #chips: Captions;
  #shown: { picture: Picture; look: Look; text: string } | undefined;
  #stacks: Stack[] = [];
  #taken: Stack[] = [];
  #arrival = new Tween(0);
  /** Where a reset takes the camera. */
  #home: Pose = HOME;

  constructor(surface: Surface) {
    super(surface, { camera: startCamera(), limits: LIMITS, wide: cubeWide, detail: 1 });
    this.#rulers = new Captions(surface.overlay, "axis-labels");
    this.#chips = new Captions(surface.overlay, "cell-chips", true);

    // The lamps ride on the camera, so that the pieces are lit alike from every side.
    const key = new DirectionalLight(0xffffff, 2.0);
    key.position.set(-0.6, 0.7, 0.9);
    const rim = new DirectionalLight(0xbfd2ff, 1.6);
    rim.position.set(1, 0.3, -0.6);
    this.camera.add(key, key.target, rim, rim.target);
    this.scene.add(new HemisphereLight(0xffffff, 0x6b7288, 1.35), this.#paint, this.#armies);
    this.scene.fog = this.#haze;
    this.orbit.jumpTo(HOME);
  }

  show(picture: Picture, look: Look): void {
    const before = this.#shown;
    const text = JSON.stringify([picture, look]);
    this.#shown = { picture, look, text };
    if (text === before?.text) return;
    const stacks = stacksOf(picture.view);
    if (before && picture.position !== before.picture.position) this.#arrive(picture, stacks);
    this.#stacks = stacks;
    this.#face(picture, look);
    this.invalidate();
  }

  /** The cell that the pointer means. Chips lie over all else. */
  cellAt(event: PointerEvent): number | undefined {
    const scene = this.#view(this.lens);
    if (!scene) return undefined;
    return this.#chips.cellAt(event) ?? cellMeant(this.pointerOf(event), scene, this.#stacks);
  }

  resetCamera(): void {
    this.orbit.glideTo(this.#home);
  }

  override dispose(): void {
    this.#rulers.dispose();
    this.#chips.dispose();
    super.dispose();
  }

  protected compose(lens: Lens): boolean {
    const scene = this.#view(lens);
    if (!scene) return false;
    const frame = { ...scene, progress: this.#arrival.progress() };
    this.#haze.color = this.palette.named("haze");
    this.#haze.near = this.camera.position.length() - HALF_CUBE;
    this.#haze.far = this.#haze.near + HAZE_DEPTH;
    this.#paint.wires.empty();
    this.#lattice.show(frame, this.#stacks);
    this.#armies.show(frame, this.#stacks, this.#taken);
    this.#marks.show(frame);
    this.#rulers.show(rulers(frame), lens);
    this.#chips.show(chips(frame, this.#stacks), lens);
    return frame.progress < 1;
  }

  #view(lens: Lens) {
    if (!this.#shown) return undefined;
    const { picture, look } = this.#shown;
    const closeness = MathUtils.clamp(1 - this.orbit.pose.distance / HOME.distance, 0, 1);
    return { picture, look, lens, visibility: new Visibility(picture, look, closeness) };
  }

  /** The camera faces a slice that is shown alone. From layer to layer it keeps the viewer's angle. */
  #face({ viewpoint, axis, layer }: Picture, { oneSlice }: Look): void {
    const before = this.#home;
    const home = oneSlice && layer !== undefined ? facing(viewpoint, axis, layer) : HOME;
    this.#home = home;
    if (home.azimuthDeg !== before.azimuthDeg) this.orbit.glideTo(home);
    else if (!home.target.equals(before.target)) {
      this.orbit.glideTo({ ...this.orbit.goal, target: home.target });
    }
  }

  #arrive({ arrival }: Picture, stacks: readonly Stack[]): void {
    const landings = arrival?.arrows.map(({ to }) => to) ?? [];
    const replaced = ({ cell, top }: Stack) =>
      stacks.some(
        (now) => now.cell === cell && now.under.length === 0 && now.top.side !== top.side,
      );
    this.#taken = this.#stacks.filter((stack) => landings.includes(stack.cell) && replaced(stack));
    if (arrival?.turn) this.#arrival = new Tween(TURN_MS);
    else this.#arrival = new Tween(landings.length > 0 ? MOVE_MS : 0);
  }
}
