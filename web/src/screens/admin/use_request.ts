import { useSignal } from "@preact/signals";
import { causeOf } from "../../net/api.ts";

/** Runs one request at a time, and keeps the cause if it fails. A press meanwhile does nothing. */
export function useRequest() {
  const busy = useSignal(false);
  const refusal = useSignal<string>();
  const run = async (request: () => Promise<unknown>) => {
    if (busy.peek()) return;
    busy.value = true;
    refusal.value = undefined;
    refusal.value = await request().then(() => undefined, causeOf);
    busy.value = false;
  };
  const onSubmit = (request: () => Promise<unknown>) => (event: Event) => {
    event.preventDefault();
    void run(request);
  };
  return { busy: busy.value, refusal: refusal.value, run, onSubmit };
}
