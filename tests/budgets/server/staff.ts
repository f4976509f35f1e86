import { crc32, deflateSync } from "node:zlib";
import { Client } from "./client.ts";
import { password, type Site } from "./site.ts";
import { repeat } from "./stopwatch.ts";

const READS = [
  "GET /api/v1/site",
  "GET /api/v1/site/manifest",
  "GET /api/v1/admin/reports (grows)",
  "GET /api/v1/admin/reports/{report}",
  "GET /api/v1/admin/sanctions (grows)",
  "GET /api/v1/admin/members (grows)",
  "GET /api/v1/admin/members?name=ab (grows)",
  "GET /api/v1/admin/online",
  "GET /api/v1/admin/tables (grows)",
  "GET /api/v1/admin/nodes (grows)",
  "GET /api/v1/admin/health (grows)",
  "GET /api/v1/admin/invitation",
  "GET /api/v1/admin/audit",
];

/** A black square, in Base64. */
function png(side: number): string {
  const number = (value: number) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (type: string, data: Buffer) => {
    const typed = Buffer.concat([Buffer.from(type), data]);
    return [number(data.length), typed, number(crc32(typed))];
  };
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    ...chunk("IHDR", Buffer.concat([number(side), number(side), Buffer.of(8, 0, 0, 0, 0)])),
    ...chunk("IDAT", deflateSync(Buffer.alloc(side * (side + 1)))),
    ...chunk("IEND", Buffer.alloc(0)),
  ]).toString("base64");
}

export async function staff(site: Site) {
  const { server, stopwatch, veteran, group, crowd } = site;
  const owner = await site.member("Owner");
  owner.stopwatch = stopwatch;
  await owner.call("POST /api/v1/site/claim", {
    body: { token: /setup#(\S+)/.exec(server.output)?.[1] },
  });
  const admin = (feature: string, fields = {}) =>
    owner.call(feature.replace(" ", " /api/v1/admin"), fields);
  // Or the next request would wait behind the crowd's reading, in this process.
  const allHaveHeard = () => Promise.all(crowd.slice(0, -6).map((guest) => guest.send("ping")));

  for (const round of [1, 2, 3]) {
    const text = Array.from({ length: 30 }, (_, n) => `Pupil ${round} ${n}`).join("\n");
    const [{ name: player }] = (await admin("POST /roster", { body: { text } })).people;
    await admin("POST /members", { body: { names: [player] } });
    await admin("PUT /members/{player}/role", { player, body: { role: "moderator" } });
    const { path } = await admin("POST /members/{player}/reset-link", { player });
    const pupil = Object.assign(new Client(server.url), { stopwatch });
    const reset = { token: path.split("#")[1], new_password: password };
    await pupil.call("POST /api/v1/password-reset/check", { body: { token: reset.token } });
    await pupil.call("POST /api/v1/password-reset", { body: reset });
    await admin("PUT /sanctions/{player}/{kind}", { player, kind: "mute", body: {} });
    await admin("DELETE /sanctions/{player}/{kind}", { player, kind: "mute" });

    const line = server.sql(`select max(id) from chat_lines where room = 'group:${group}'`);
    await admin("DELETE /lines/{line}", { line });
    await admin("POST /reports/{report}/close", { report: `report${round + 3}0` });
    const { table } = await veteran.send("table.create", { rules: "chess" });
    await admin("DELETE /tables/{table} (waits for a poll)", { table });
    await admin("PUT /announcement (grows)", { body: { text: "Back soon" } });
    await allHaveHeard();
    await admin("DELETE /announcement (grows)");
    await allHaveHeard();

    const choices = { name: `Club ${round}`, access: "open", guests: true, guest_chat: true };
    await admin("PUT /site", { body: choices });
    await admin("POST /invitation");
    await admin("PUT /logo", { body: { small: png(64), large: png(192) } });
    await owner.call("GET /api/v1/site/logo/{file}", { file: "large.png" });
    await admin("DELETE /logo");
  }
  for (const route of READS) await repeat(() => owner.call(route, { report: "report70" }));
}
