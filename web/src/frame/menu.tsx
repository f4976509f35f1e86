/* eslint-disable jsx/use-baseline -- Popovers are in all the oldest browsers. */
import { ChevronDown, CircleUser, LogIn, Menu as MenuIcon } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { useClient } from "../client.ts";
import { playerPath } from "../router.ts";
import { PlaceLink } from "./place_link.tsx";
import { ON_THIS_DEVICE, PLACES, type Place } from "./places.ts";

function useOwnPlaces(): Place[] {
  const { me, role, router } = useClient();
  if (!me.value) return [PLACES.settings];
  const profile = {
    path: playerPath(me.value.id),
    label: "Profile",
    text: "Your ratings and games",
    Icon: CircleUser,
  };
  const login = {
    path: router.withReturn("/login"),
    label: "Log in or register",
    text: "Get a name and a rating",
    Icon: LogIn,
  };
  return [
    profile,
    PLACES.settings,
    ...(me.value.guest ? [login] : []),
    ...(role.value ? [PLACES.admin] : []),
  ];
}

/** Every place, behind one button. On a phone it is the whole navigation. */
export function Menu() {
  const url = useClient().router.url.value;
  const menu = useRef<HTMLDivElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const close = () => void menu.current?.togglePopover(false);
  useEffect(close, [url]);
  // Before 18.3, iOS does not close a popover on a tap outside it.
  useEffect(() => {
    const closeFromOutside = (event: Event) => {
      const own = (target: EventTarget) => target === menu.current || target === button.current;
      if (!event.composedPath().some(own)) close();
    };
    document.addEventListener("pointerup", closeFromOutside);
    return () => document.removeEventListener("pointerup", closeFromOutside);
  }, []);
  const sections: [string, Place[]][] = [
    [
      "Play online",
      [PLACES.pair, PLACES.lobby, PLACES.create, PLACES.tournaments, PLACES.puzzles, PLACES.ladder],
    ],
    ["On this device", ON_THIS_DEVICE],
    ["Community", [PLACES.players, PLACES.watch, PLACES.leaderboards, PLACES.groups, PLACES.bots]],
    ["You", useOwnPlaces()],
  ];
  return (
    <>
      <button ref={button} type="button" class="masthead-link menu-button" popovertarget="menu">
        <MenuIcon class="narrow-only" />
        <span class="wide-only">Menu</span>
        <ChevronDown class="wide-only" />
      </button>
      <div ref={menu} id="menu" class="menu" popover="auto">
        {sections.map(([title, places]) => (
          <div key={title}>
            <p class="eyebrow">{title}</p>
            <ul aria-label={title}>
              {places.map((place) => (
                <li key={place.label}>
                  <PlaceLink place={place} current={place.path === url.pathname} />
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
    </>
  );
}
