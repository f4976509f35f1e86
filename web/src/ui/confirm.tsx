import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Dialog } from "./dialog.tsx";
import { Form } from "./form.tsx";

/** A button for something that cannot be undone. It asks first, with `children` in the dialog. */
export function ConfirmButton(props: {
  label: string;
  question: string;
  onConfirm(field: (name: string) => string): Promise<unknown>;
  children: ComponentChildren;
}) {
  const open = useSignal(false);
  const show = (shown: boolean) => () => {
    open.value = shown;
  };
  return (
    <>
      <button type="button" class="button" onClick={show(true)}>
        {props.label}
      </button>
      {open.value && (
        <Dialog title={props.question} onClose={show(false)}>
          <Form
            submit={props.label}
            tone="danger"
            onSubmit={(field) => props.onConfirm(field).then(show(false))}
          >
            {props.children}
          </Form>
        </Dialog>
      )}
    </>
  );
}
