/** A sound that would come later than this is dropped, or all that were missed would come at once. */
const MAX_DELAY_MS = 300;

let speaker: AudioContext | undefined;

/** Besides "suspended", iOS has "interrupted", after a lock or a call. It may refuse to resume. */
function resume(): Promise<boolean> {
  if (!speaker || speaker.state === "running") return Promise.resolve(true);
  return speaker.resume().then(
    () => true,
    () => false,
  );
}

function openSpeaker(): AudioContext {
  // iOS resumes only during a gesture, and a rival's move comes in none.
  for (const gesture of ["pointerup", "touchend", "keydown"]) {
    addEventListener(gesture, resume, { capture: true, passive: true });
  }
  return new AudioContext();
}

/** Silent until the person has touched the page, since browsers allow no sound before that. */
export async function withSpeaker(play: (speaker: AudioContext) => void): Promise<void> {
  if (typeof AudioContext === "undefined") return;
  if (navigator.userActivation?.hasBeenActive === false) return;
  speaker ??= openSpeaker();
  const asked = performance.now();
  if ((await resume()) && performance.now() - asked < MAX_DELAY_MS) play(speaker);
}
