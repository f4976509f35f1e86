// Writes the types of the WebSocket protocol and of the HTTP API, from the server's descriptions.
import { readFile, writeFile } from "node:fs/promises";
import { compile, type JSONSchema } from "json-schema-to-typescript";

const read = (name: string) => readFile(new URL(`../../server/${name}`, import.meta.url), "utf8");

async function write(name: string, schema: JSONSchema): Promise<void> {
  const types = await compile(schema, name, {
    format: false,
    maxItems: -1,
    ignoreMinAndMaxItems: true,
  });
  await writeFile(new URL(`../src/net/${name}.gen.ts`, import.meta.url), types);
}

await write("protocol", JSON.parse(await read("ws/protocol.schema.json")));

// The compiler names a type after its key only under `$defs`.
const openApi = (await read("rest/openapi.json")).replaceAll("#/components/schemas/", "#/$defs/");
const $defs = JSON.parse(openApi).components.schemas;
await write("api", { $defs, anyOf: Object.keys($defs).map((key) => ({ $ref: `#/$defs/${key}` })) });
