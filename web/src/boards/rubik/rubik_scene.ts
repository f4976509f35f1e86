import { Mesh, PlaneGeometry, Raycaster, Vector2, Vector3 } from "three";
import type { Face, Layers, Rubik } from "../../engine/rubik.ts";
import { type Caption, Captions } from "../three/captions.ts";
import type { Lens } from "../three/lens.ts";
import { Stage, type Surface } from "../three/stage.ts";
import { Tween } from "../three/tween.ts";
import { Cubies } from "./cubies.ts";
import { type Grip, QUARTER } from "./layer_drag.ts";
import { shade } from "./plastic.ts";
import type { RubikPicture } from "./rubik_picture.ts";
import { BOUNDS, HALF, homePose, rubikWide, startCamera } from "./rubik_space.ts";

const LIMITS = { nearest: 8, farthest: 50, lowestDeg: -88, roam: 2 * HALF };
/** How long a layer takes to click into place once it is let go. */
const SETTLE_MS = 140;
/** The cosine beyond which a face is seen too obliquely to carry its letter. */
const GLANCING = 0.2;

type Twist = Layers & { angle: number };

/**
 * A Rubik cube in three dimensions. It always draws the latest cube: a turn is played out by
 * starting its layers where they came from, so an interrupted one leaves nothing to undo.
 */
export class RubikScene extends Stage {
  readonly #faces: Face[];
  readonly #cubies: Cubies;
  readonly #letters: Captions;
  #picture: RubikPicture | undefined;
  /** Layers that are out of line: held by a pointer, or on their way home along `tween`. */
  #twist: (Twist & { tween?: Tween }) | undefined;
  /** Whether the next cube comes of a drag, so that its turn has been seen already. */
  #dragged = false;

  constructor(surface: Surface, rubik: Rubik) {
    super(surface, { camera: startCamera(), limits: LIMITS, wide: rubikWide, detail: 1 });
    this.#faces = rubik.faces();
    this.#cubies = new Cubies(rubik);
    this.#letters = new Captions(surface.overlay, "face-letters");
    const shadow = new Mesh(new PlaneGeometry(2, 2), shade());
    shadow.rotation.x = -QUARTER;
    // Below the reach of a turning layer's corners.
    shadow.position.y = -1.42 * HALF;
    shadow.scale.setScalar(1.7 * HALF);
    this.scene.add(this.#cubies.mesh, shadow);
    this.orbit.jumpTo(homePose());
  }

  get size(): number {
    return this.#picture?.cube.size ?? 0;
  }

  show(picture: RubikPicture): void {
    const before = this.#picture;
    this.#picture = picture;
    if (before && before.cube !== picture.cube && !this.#dragged) {
      const { sweep, lengthMs = 0 } = picture.arrival ?? {};
      const tween = new Tween(lengthMs);
      this.#twist = sweep && { ...sweep, angle: -sweep.quarters * QUARTER, tween };
    }
    this.#dragged = false;
    this.invalidate();
  }

  /** Where a pointer touches the cube. */
  gripAt(event: PointerEvent): Grip | undefined {
    const { lens } = this;
    const { x, y } = this.pointerOf(event);
    const caster = new Raycaster();
    const across = new Vector2((2 * x) / lens.width - 1, 1 - (2 * y) / lens.height);
    caster.setFromCamera(across, this.camera);
    const point = caster.ray.intersectBox(BOUNDS, new Vector3());
    return point ? { point, lens } : undefined;
  }

  hold(twist: Twist): void {
    this.#twist = twist;
    this.invalidate();
  }

  /** Lets the held layers settle, on a cube that is about to be turned by `quarters`. */
  release(quarters: number): void {
    if (!this.#twist || this.#twist.tween) return;
    const angle = this.#twist.angle - quarters * QUARTER;
    this.#twist = { ...this.#twist, angle, tween: new Tween(SETTLE_MS) };
    this.#dragged = quarters % 4 !== 0;
    this.invalidate();
  }

  resetCamera(): void {
    this.orbit.glideTo(homePose());
  }

  override dispose(): void {
    this.#letters.dispose();
    super.dispose();
  }

  protected compose(lens: Lens): boolean {
    if (!this.#picture) return false;
    const { cube, letters } = this.#picture;
    const progress = this.#twist?.tween?.progress() ?? 0;
    if (progress === 1) this.#twist = undefined;
    const twist = this.#twist && { ...this.#twist, angle: this.#twist.angle * (1 - progress) };
    this.#cubies.colour(this.palette);
    this.#cubies.show(cube.size, cube.stickers, this.#picture, twist);
    this.#letters.show(letters ? this.#captions() : [], lens);
    return twist?.tween !== undefined;
  }

  #captions(): Caption[] {
    return this.#faces.flatMap(({ letter, normal }) => {
      const outward = new Vector3(...normal);
      const at = outward.clone().multiplyScalar(HALF);
      const seen = this.camera.position.clone().sub(at).normalize().dot(outward) > GLANCING;
      return seen ? [{ at, text: letter }] : [];
    });
  }
}
