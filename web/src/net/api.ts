import type { ApiError, ApiErrorCode } from "./api.gen.ts";

export const API = "/api/v1";
const TIMEOUT_MS = 30_000;

/** A request that failed, with a cause to show. It has no code if the server gave none. */
export class ApiFailure extends Error {
  readonly code: ApiErrorCode | undefined;
  /** How long the server asked us to stay away, if it did. */
  readonly retryAfterMs: number | undefined;

  constructor({ code, message }: Partial<ApiError>, retryAfterMs?: number) {
    super(message);
    this.code = code;
    this.retryAfterMs = retryAfterMs;
  }
}

/** Calls the HTTP API. Rejects with an `ApiFailure`. */
export async function callApi<Result = void>(
  method: "GET" | "POST" | "PUT" | "DELETE",
  path: string,
  body?: object,
  timeoutMs = TIMEOUT_MS,
): Promise<Result> {
  const response = await fetch(API + path, {
    method,
    headers: body && { "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(timeoutMs),
  }).catch(() => {
    throw new ApiFailure({ message: "the server cannot be reached" });
  });
  const answer = await response.json().catch(() => undefined);
  if (response.ok && (answer || response.status === 204)) return answer;
  // A proxy's error page is no refusal of ours.
  const unreadable = { message: `the server's answer (${response.status}) could not be read` };
  const retryAfterMs = Number(response.headers.get("Retry-After")) * 1000 || undefined;
  throw new ApiFailure(answer?.message ? answer : unreadable, retryAfterMs);
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
