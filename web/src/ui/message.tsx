import type { ComponentChildren } from "preact";
import logo from "./logo.svg";
import { useTitle } from "./title.ts";

/** A whole screen that only has something to say. */
export function Message(props: { title: string; text: string; children?: ComponentChildren }) {
  useTitle(props.title);
  return (
    <main class="message">
      <img src={logo} alt="" width={56} height={56} />
      <h1>{props.title}</h1>
      <p class="muted sentence">{props.text}</p>
      <div class="row">
        <a class="button primary" href="/">
          Go to the home page
        </a>
        {props.children}
      </div>
    </main>
  );
}

export function Loading() {
  return (
    <div class="loading" role="status" aria-label="Loading">
      <img src={logo} alt="" width={40} height={40} />
    </div>
  );
}
