/** The cell of "e4", or of the cube's "e41". */
export function cell(name: string): number {
  return name.charCodeAt(0) - 97 + 8 * (Number(name[1]) - 1) + 64 * (Number(name[2] ?? 1) - 1);
}
