import { expect } from "@playwright/test";
import { Caller } from "../server/support/caller.ts";
import type { Server } from "../server/support/server.ts";
import { expectAccessible, expectNoSidewaysScroll } from "./axe.ts";
import type { Visitor } from "./visitor.ts";

export const PHONE = { viewport: { width: 360, height: 740 } };

export async function expectFit({ page }: Visitor): Promise<void> {
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
}

export async function member(server: Server, name: string, role?: string): Promise<Caller> {
  const caller = await new Caller(server).register(name);
  if (!role) return caller;
  expect(server.admin("role", name, role).status).toBe(0);
  const refusal = () => caller.refusal("GET /admin/online");
  await expect.poll(refusal, { intervals: [50] }).toBeUndefined();
  return caller;
}

/** The options of a browser that is logged in as the caller is. */
export function as({ cookie }: Caller) {
  const [name = "", value = ""] = cookie.split("=");
  const lasting = { domain: "127.0.0.1", path: "/", expires: -1, httpOnly: true, secure: false };
  const cookies = [{ name, value, ...lasting, sameSite: "Lax" as const }];
  return { webgl: false, storageState: { cookies, origins: [] } };
}

export async function openSection({ page, status }: Visitor, title: string): Promise<void> {
  await page
    .getByRole("navigation", { name: "Admin" })
    .getByRole("link", { name: new RegExp(`^${title}`) })
    .click();
  await expect(status).toHaveText(title);
}

/** Presses a button that has just come up. By keyboard, since a click there is held off at first. */
export function press(visitor: Visitor, name: string): Promise<void> {
  return visitor.page.getByRole("button", { name, exact: true }).press("Enter");
}
