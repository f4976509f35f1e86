import { expect } from "vitest";
import { Caller } from "../support/caller.ts";
import type { Message } from "../support/player.ts";
import type { Server } from "../support/server.ts";

export const usualSite = {
  name: "Sixfold",
  welcome: null,
  contact: null,
  access: "open",
  guests: true,
  guest_chat: true,
};

/** The token of the link that the server printed at its start, if it did. */
export const setupToken = (server: Server) => /\/setup#(\w+)\n/.exec(server.output)?.[1];

/** Runs an operator command that must succeed, and returns what it printed. */
export function command(server: Server, ...args: string[]): string {
  const { status, stdout, stderr } = server.admin(...args);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout;
}

export const listing = (server: Server, ...args: string[]): Message[] =>
  JSON.parse(command(server, ...args, "--json"));

export async function withRole(server: Server, name: string, role: string): Promise<Caller> {
  const member = await new Caller(server).register(name);
  server.sql(`update accounts set role = '${role}' where name = '${name}'`);
  return member;
}

/** A request for an operation of openapi.json, about things that do not exist. */
export const exampleOf = ({ method, path }: Message) =>
  `${method} ${path.replaceAll(/{\w+}/g, "abcdefghijkm")}`;

/** As much of a PNG file as gives its size, filled up to `bytes`. */
export function png(side: number, bytes = 100): Buffer {
  const file = Buffer.alloc(bytes, "\0\xff", "latin1");
  file.write("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1");
  file.writeUInt32BE(side, 16);
  file.writeUInt32BE(side, 20);
  return file;
}

export const logoOf = (small = png(64), large = png(192)) => ({
  small: small.toString("base64"),
  large: large.toString("base64"),
});
