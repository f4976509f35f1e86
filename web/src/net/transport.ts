import { callApi } from "./api.ts";

/** What a connection needs of a socket. */
export interface Socket {
  send(text: string): void;
  close(): void;
}

export interface SocketEvents {
  message(text: string): void;
  closed(code?: number): void;
}

/** Opens a socket, or rejects when the server cannot be reached or refuses us. */
export type Dial = (events: SocketEvents) => Promise<Socket>;

/** The close code of a socket whose session has ended or been replaced. */
export const SESSION_ENDED = 4001;

const SIGN_IN_TIMEOUT_MS = 10_000;

/**
 * Runs a request that sets the session cookie, one tab at a time. Otherwise a tab whose socket a
 * login closes could make a new guest, whose cookie replaces the login's.
 */
export function withCookieLock<Result>(request: () => Promise<Result>): Promise<Result> {
  return navigator.locks?.request("session", request) ?? request();
}

/** Signs in as a guest, which a socket needs first, and opens one to the page's own server. */
export const dialServer: Dial = async (events) => {
  await withCookieLock(() => callApi("POST", "/session", undefined, SIGN_IN_TIMEOUT_MS));
  const socket = new WebSocket(
    `${location.origin.replace(/^http/, "ws")}/api/v1/socket?heartbeat=true`,
  );
  socket.onmessage = (event) => events.message(event.data);
  socket.onclose = (event) => events.closed(event.code);
  return {
    // A closing socket takes nothing; what it misses is sent again on the next one.
    send: (text) => socket.readyState === WebSocket.OPEN && socket.send(text),
    close: () => socket.close(),
  };
};
