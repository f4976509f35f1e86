import { MathUtils, type PerspectiveCamera, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { CameraStep } from "./camera_steps.ts";
import { applyPose, between, type Pose } from "./pose.ts";
import { Tween } from "./tween.ts";

const GLIDE_MS = 450;
const STEP_MS = 120;
const MAX_ELEVATION_DEG = 88;

export interface Limits {
  nearest: number;
  farthest: number;
  lowestDeg: number;
  /** How far from the middle the camera may look. */
  roam: number;
}

/** The camera's movements: it follows the pointer at once, and glides where keys send it. */
export class Orbit {
  readonly #camera: PerspectiveCamera;
  readonly #controls: OrbitControls;
  readonly #limits: Limits;
  readonly #changed: () => void;
  #glide: { from: Pose; to: Pose; tween: Tween } | undefined;

  constructor(camera: PerspectiveCamera, canvas: HTMLElement, limits: Limits, changed: () => void) {
    this.#camera = camera;
    this.#limits = limits;
    this.#changed = changed;
    this.#controls = Object.assign(new OrbitControls(camera, canvas), {
      minDistance: limits.nearest,
      maxDistance: limits.farthest,
      minPolarAngle: MathUtils.degToRad(90 - MAX_ELEVATION_DEG),
      maxPolarAngle: MathUtils.degToRad(90 - limits.lowestDeg),
      maxTargetRadius: limits.roam,
      rotateSpeed: 0.7,
      zoomToCursor: true,
    });
    this.#controls.addEventListener("change", changed);
  }

  /** While it is held, the pointer is someone else's. */
  set held(held: boolean) {
    this.#controls.enableRotate = !held;
    this.#controls.enablePan = !held;
  }

  get pose(): Pose {
    return {
      target: this.#controls.target.clone(),
      distance: this.#controls.getDistance(),
      azimuthDeg: MathUtils.radToDeg(this.#controls.getAzimuthalAngle()),
      elevationDeg: 90 - MathUtils.radToDeg(this.#controls.getPolarAngle()),
    };
  }

  /** Where the camera is gliding to, or else where it is. */
  get goal(): Pose {
    return this.#glide?.to ?? this.pose;
  }

  jumpTo(pose: Pose): void {
    this.#controls.target.copy(pose.target);
    applyPose(this.#camera, pose);
    this.#controls.update();
  }

  glideTo(to: Pose, lengthMs = GLIDE_MS): void {
    this.#glide = { from: this.pose, to, tween: new Tween(lengthMs) };
    this.#changed();
  }

  /** Steps add up, also when they come faster than the camera glides. */
  step({ orbit = [0, 0], pan = [0, 0], rise = 0, near = 1 }: CameraStep): void {
    const { nearest, farthest, lowestDeg, roam } = this.#limits;
    const from = this.goal;
    const shift = new Vector3(pan[0], pan[1], 0).applyQuaternion(this.#camera.quaternion);
    shift.y += rise;
    const to = {
      target: shift.add(from.target).clampLength(0, roam),
      distance: MathUtils.clamp(from.distance * near, nearest, farthest),
      azimuthDeg: from.azimuthDeg + orbit[0],
      elevationDeg: MathUtils.clamp(from.elevationDeg + orbit[1], lowestDeg, MAX_ELEVATION_DEG),
    };
    // An eased glide starts slowly, so a key that repeats would hardly get anywhere.
    if (this.#glide) this.jumpTo(this.#glide.to);
    this.glideTo(to, STEP_MS);
  }

  /** Moves a glide on, and says whether it needs another frame. */
  advance(): boolean {
    if (!this.#glide) return false;
    const { from, to, tween } = this.#glide;
    const progress = tween.progress();
    this.jumpTo(between(from, to, progress));
    if (progress === 1) this.#glide = undefined;
    return progress < 1;
  }

  dispose(): void {
    this.#controls.dispose();
  }
}
