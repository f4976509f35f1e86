import type { ComponentChildren } from "preact";
import type { Acquaintance } from "../net/api.gen.ts";
import { PlayerLink } from "./player_link.tsx";
import { QuickChallenge } from "./quick_challenge.tsx";

export function PersonRow(props: { person: Acquaintance; children?: ComponentChildren }) {
  const { account, online } = props.person;
  return (
    <li>
      <span class="what">
        <span>
          <PlayerLink account={account} /> {online && <span class="pill playing">Online</span>}
        </span>
      </span>
      {props.children}
      <QuickChallenge account={account} online={online} />
    </li>
  );
}
