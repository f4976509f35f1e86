import "./entry.css";
import type { ComponentChildren } from "preact";
import { site, siteLogo } from "../../site.ts";
import { useTitle } from "../../ui/title.ts";

/** It is all that an outsider sees of a closed site. */
function SiteWelcome() {
  const { name, welcome } = site.value;
  return (
    <div class="entry-site">
      <img src={siteLogo("large")} alt="" width={72} height={72} />
      <strong>{name}</strong>
      {welcome && <p class="muted">{welcome}</p>}
    </div>
  );
}

/** The frame of each way into the site. */
export function EntryPage(props: {
  title: string;
  text: string;
  /** A line under the card, with another way. */
  otherwise?: ComponentChildren;
  children?: ComponentChildren;
}) {
  useTitle(props.title);
  return (
    <main class="page entry">
      {site.value.access !== "open" && <SiteWelcome />}
      <div class="card panel">
        <h1>{props.title}</h1>
        <p class="muted">{props.text}</p>
        {props.children}
      </div>
      {props.otherwise && <p class="muted">{props.otherwise}</p>}
    </main>
  );
}

/** A sentence, for someone who needs an account, a code or a new password. */
export function WhomToAsk() {
  const { contact } = site.value;
  if (!contact) return <>Ask whoever runs this site, such as your teacher or your club.</>;
  return (
    <>
      Whom to ask: <strong>{contact}</strong>
    </>
  );
}
