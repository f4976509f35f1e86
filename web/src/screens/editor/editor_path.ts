/** Training's editor, showing a position text. */
export function editorPath(position: string): string {
  return `/editor?${new URLSearchParams({ position })}`;
}
