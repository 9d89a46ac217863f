import { isFields } from '#shared/fields.ts';

export type Query = Record<string, string | number | boolean | readonly string[] | undefined>;
/** One page of a list. */
export type Range = { limit: number; offset: number };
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

interface RequestOptions {
  query?: Query;
  /** A file goes as it is, and anything else as JSON. */
  body?: object;
  headers?: Record<string, string>;
  onProgress?: (percent: number) => void;
  /** Lets the request outlive its page, if the body is small enough for the browser to allow that. */
  keepalive?: boolean;
  signal?: AbortSignal;
}

interface Outgoing {
  method: Method;
  headers: Record<string, string>;
  body?: Blob | string;
}

/** The Fetch standard refuses a larger body with `keepalive`. */
const KEEPALIVE_BYTES = 64 * 1024;

function outgoingOf(method: Method, { body, headers = {} }: RequestOptions): Outgoing {
  if (!body) return { method, headers };
  const isFile = body instanceof Blob;
  return {
    method,
    headers: { 'content-type': isFile ? 'application/octet-stream' : 'application/json', ...headers },
    body: isFile ? body : JSON.stringify(body),
  };
}

/** `fetch` cannot report an upload's progress. */
async function upload(
  address: string,
  { method, headers, body }: Outgoing,
  onProgress: (percent: number) => void,
): Promise<Response> {
  const call = new XMLHttpRequest();
  call.open(method, address);
  for (const [name, value] of Object.entries(headers)) call.setRequestHeader(name, value);
  call.upload.onprogress = ({ loaded, total }) => onProgress(total && (100 * loaded) / total);
  await new Promise((resolve, reject) => {
    call.onload = resolve;
    call.onerror = call.onabort = reject;
    call.send(body);
  });
  return new Response(call.responseText || null, { status: call.status });
}

function send(method: Method, path: string, options: RequestOptions): Promise<Response> {
  const address = addressOf(path, options.query);
  const outgoing = outgoingOf(method, options);
  if (options.onProgress) return upload(address, outgoing, options.onProgress);
  const keepalive = options.keepalive && new Blob([outgoing.body ?? '']).size < KEEPALIVE_BYTES;
  return fetch(address, { ...outgoing, keepalive, signal: options.signal });
}

/** A successful reply whose body is still to be read. */
export async function respond(method: Method, path: string, options: RequestOptions): Promise<Response> {
  const response = await send(method, path, options).catch(() => {
    throw new ApiError(0, 'network', 'The server could not be reached. Check your connection.');
  });

  if (response.status === 401) {
    for (const listener of unauthorisedListeners) listener();
  }
  if (!response.ok) throw await errorOf(response);
  return response;
}

export async function request<Reply = void>(
  method: Method,
  path: string,
  options: RequestOptions = {},
): Promise<Reply> {
  const text = await (await respond(method, path, options)).text();
  return text ? JSON.parse(text) : (undefined as Reply);
}

export function documentPath(collection: string, id: string): string {
  return `/collections/${collection}/${encodeURIComponent(id)}`;
}
