/** So many random bytes, in hex. `crypto.randomUUID` is missing over plain HTTP. */
export function randomId(bytes = 8): string {
  const drawn = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(drawn, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
