/** A local game to begin. What is left out takes the rules' default. */
export interface LocalRequest {
  /** A key, such as "classic". */
  rules?: string;
  position?: string;
  sides?: string;
  goal?: number;
  rounds?: number;
  /** "me", or "ai1" to "ai8", for each side in order. Without them the form opens. */
  seats?: readonly string[];
}

export function localPath(request: LocalRequest): string {
  const fields = Object.entries(request).filter(([, value]) => value !== undefined && value !== "");
  const query = new URLSearchParams(fields.map(([key, value]) => [key, String(value)]));
  return query.size > 0 ? `/local?${query}` : "/local";
}

/** Where a game that this browser keeps is played. */
export function localGamePath(id: string): string {
  return `/local?game=${id}`;
}
