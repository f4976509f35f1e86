import { useNote } from "./use_note.ts";

export interface Login {
  /** As the list had them. The server never keeps it. */
  person: string;
  name: string;
  password: string;
}

/** The logins that were made in this tab and not yet dismissed. */
export function useLogins() {
  return useNote<Login[]>("logins");
}

/** A spreadsheet would run a cell that begins like a formula, unless an apostrophe comes first. */
function cell(text: string): string {
  const inert = /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
  return `"${inert.replaceAll('"', '""')}"`;
}

/** Excel reads UTF-8 only after a byte order mark. */
export function loginsCsv(logins: Login[], address: string): string {
  const rows = [
    ["Person", "Username", "Password", "Address"],
    ...logins.map(({ person, name, password }) => [person, name, password, address]),
  ];
  return `\ufeff${rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("")}`;
}
