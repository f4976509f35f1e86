import { LAW_STEPS } from "./law_steps.ts";
import { MOVING_STEPS } from "./moving_steps.ts";
import { PROFILE_STEPS } from "./profile_steps.ts";
import type { Step } from "./step.ts";

/** All that a first game needs, in order. */
export const COURSE: readonly Step[] = [...MOVING_STEPS, ...LAW_STEPS];

/** The course, and then the steps that its last page offers. */
export const STEPS: readonly Step[] = [...COURSE, ...PROFILE_STEPS];
