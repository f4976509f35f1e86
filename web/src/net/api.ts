import type { ApiError, ApiErrorCode } from "./api.gen.ts";

export const API = "/api/v1";
const TIMEOUT_MS = 30_000;

/** A request that failed, with a cause to show. It has no code if the server gave none. */
export class ApiFailure extends Error {
  readonly code: ApiErrorCode | undefined;
  /** Of the answer, if one came. */
  readonly status: number | undefined;
  /** How long the server asked us to stay away, if it did. */
  readonly retryAfterMs: number | undefined;

  constructor({ code, message }: Partial<ApiError>, retryAfterMs?: number, status?: number) {
    super(message);
    this.code = code;
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }
}

/** Calls the HTTP API at a path below `API`. Rejects with an `ApiFailure`. */
export function callApi<Result = void>(...[method, path, ...rest]: Parameters<typeof callServer>) {
  return callServer<Result>(method, API + path, ...rest);
}

/** The same, at any path of the server. */
export async function callServer<Result = void>(
  method: "GET" | "POST" | "PUT" | "DELETE",
  path: string,
  body?: object,
  timeoutMs = TIMEOUT_MS,
): Promise<Result> {
  const response = await fetch(path, {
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
  throw new ApiFailure(answer?.message ? answer : unreadable, retryAfterMs, response.status);
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
