import "./acts.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { singlePress } from "../../boards/single_press.ts";
import { shieldTap } from "../../boards/tap_shield.ts";
import { announce } from "../../ui/announce.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Form } from "../../ui/form.tsx";
import type { Act } from "./acts.tsx";

function ActForm({ act, onDone }: { act: Act; onDone(): void }) {
  return (
    <Form
      submit={act.submit}
      tone={act.harmless ? "primary" : "danger"}
      onSubmit={(field) => act.run(field).then(onDone)}
    >
      {act.body}
    </Form>
  );
}

/** A button on a page, which asks in a dialog. With `iconName` it is an icon of that name. */
export function ActButton(props: { act: Act; iconName?: string; onDone(): void }) {
  const { act, iconName } = props;
  // A list that is read again meanwhile must not turn the question into its opposite.
  const [asked, setAsked] = useState<Act>();
  const close = () => setAsked(undefined);
  return (
    <>
      <button
        type="button"
        class={iconName ? "button quiet icon" : "button"}
        aria-label={iconName}
        title={iconName && act.label}
        onClick={() => setAsked(act)}
      >
        <act.Icon /> {!iconName && act.label}
      </button>
      {asked && (
        <Dialog title={asked.question} onClose={close}>
          <div class="staff-act">
            <ActForm
              act={asked}
              onDone={() => {
                close();
                announce(asked.done);
                props.onDone();
              }}
            />
          </div>
        </Dialog>
      )}
    </>
  );
}

/** Buttons within a dialog, each of which asks below them. */
export function ActChoice({ acts, onDone }: { acts: Act[]; onDone?(act: Act): void }) {
  const [{ asked, done }, setState] = useState<{ asked?: Act; done?: Act }>({});
  const outcome = useRef<HTMLParagraphElement>(null);
  // The form that had the focus is gone.
  useLayoutEffect(() => outcome.current?.focus(), [done]);
  const finish = (act: Act) => {
    setState({ done: act });
    shieldTap();
    onDone?.(act);
  };
  return (
    <>
      <div class="row">
        {acts.map((act) => {
          const open = act.label === asked?.label;
          return (
            <button
              key={act.label}
              type="button"
              class="button staff-choice"
              aria-expanded={open}
              onClick={singlePress(() => setState(open ? {} : { asked: act }))}
            >
              <act.Icon /> {act.label}
            </button>
          );
        })}
      </div>
      {asked && (
        <div key={asked.label} class="staff-act inset">
          <strong>{asked.question}</strong>
          <ActForm act={asked} onDone={() => finish(asked)} />
        </div>
      )}
      {done && (
        <p ref={outcome} class="gain staff-outcome" role="status" tabIndex={-1}>
          {done.done}
        </p>
      )}
    </>
  );
}
