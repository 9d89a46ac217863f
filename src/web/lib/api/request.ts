import { isFields } from '#shared/fields.ts';

export type Query = Record<string, string | number | boolean | readonly string[] | undefined>;
type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export class ApiError extends Error {
  /** 0 when the server could not be reached. */
  readonly status: number;
  readonly code: string;
  /** The reply's error fields other than its code and message. */
  readonly details: Record<string, unknown>;

  constructor(status: number, code: string, message: string, details: Record<string, unknown> = {}) {
    super(message);
    this.name = 'ApiError';
    this.status = status;
    this.code = code;
    this.details = details;
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

const unauthorisedListeners = new Set<() => void>();

/** Calls the listener whenever the server answers 401. Returns the function that stops it. */
export function onUnauthorised(listener: () => void): () => void {
  unauthorisedListeners.add(listener);
  return () => unauthorisedListeners.delete(listener);
}

/** The address of an API route, for a request or a download link. */
export function addressOf(path: string, query: Query = {}): string {
  const parameters = new URLSearchParams();
  for (const [name, values] of Object.entries(query)) {
    for (const value of [values].flat()) {
      if (value !== undefined) parameters.append(name, String(value));
    }
  }
  return parameters.size > 0 ? `/api${path}?${parameters}` : `/api${path}`;
}

/** Reads `{error:{code,message}}`, the sign-in route's bare `{code,message}`, or a proxy's error page. */
async function errorOf(response: Response): Promise<ApiError> {
  const reply: unknown = await response.json().catch(() => null);
  const error = isFields(reply) && isFields(reply.error) ? reply.error : reply;
  const { code, message, ...details } = isFields(error) ? error : {};
  return new ApiError(
    response.status,
    typeof code === 'string' ? code : 'unknown',
    typeof message === 'string' ? message : `The server answered with status ${response.status}.`,
    details,
  );
}

/** A file goes as it is, and anything else as JSON. */
function payloadOf(body: object): RequestInit {
  if (body instanceof Blob) return { headers: { 'content-type': 'application/octet-stream' }, body };
  return { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
}

export async function request<Reply = void>(
  method: Method,
  path: string,
  { query = {}, body }: { query?: Query; body?: object } = {},
): Promise<Reply> {
  const response = await fetch(addressOf(path, query), {
    method,
    ...(body && payloadOf(body)),
  }).catch(() => {
    throw new ApiError(0, 'network', 'The server could not be reached. Check your connection.');
  });

  if (response.status === 401) {
    for (const listener of unauthorisedListeners) listener();
  }
  if (!response.ok) throw await errorOf(response);

  const text = await response.text();
  return text ? JSON.parse(text) : (undefined as Reply);
}

export function documentPath(collection: string, id: string): string {
  return `/collections/${collection}/${encodeURIComponent(id)}`;
}
