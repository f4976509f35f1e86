import type { ComponentChildren } from "preact";
import type { Intent, TableForm } from "./table_form.ts";

export interface PartProps {
  form: TableForm;
  intent: Intent;
  change(fields: Partial<TableForm>): void;
}

export function Part({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="form-part">
      <h2>{title}</h2>
      {children}
    </section>
  );
}
