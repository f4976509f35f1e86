import type { ComponentChildren } from "preact";
import { useTitle } from "./title.ts";

/** A screen's heading, which is also the tab's title. The children are its actions. */
export function PageHead(props: { title: string; text?: string; children?: ComponentChildren }) {
  useTitle(props.title);
  return (
    <div class="page-head">
      <div>
        <h1>{props.title}</h1>
        {props.text && <p class="muted">{props.text}</p>}
      </div>
      {props.children && <div class="row">{props.children}</div>}
    </div>
  );
}
