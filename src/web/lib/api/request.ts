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

const FILE_CHANGED = 'file-changed';

export function isFileChanged(error: unknown): boolean {
  return error instanceof ApiError && error.code === FILE_CHANGED;
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

/** Ignores a 404 after a DELETE: a colleague, or an attempt whose reply was lost, has already deleted it. */
export function unlessGone(error: unknown): void {
  if (!hasStatus(error, 404)) throw error;
}

/** No answer came, or only a proxy's, so the server may or may not have done it. */
export function isUnanswered(error: unknown): boolean {
  return !(error instanceof ApiError) || error.status === 0 || error.status > 500;
}

const unauthorisedListeners = new Set<() => void>();

/** Calls the listener whenever the server answers 401. Returns the function that stops it. */
export function onUnauthorised(listener: () => void): () => void {
  unauthorisedListeners.add(listener);
  return () => unauthorisedListeners.delete(listener);
}

let actingUser: string | undefined;

/** Every request from now on names this user, and the server refuses it if the browser's cookie is another's. */
export function actAs(userId: string | undefined): void {
  actingUser = userId;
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
  /** The Idempotency-Key: requests with the same one add one thing. */
  key?: string;
  /** The server may need minutes, as to run a source. A request with a file always gets this longer limit. */
  slow?: boolean;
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

const WAIT_SECONDS = { write: 20, read: 60, slow: 600 };
/** A poor connection's speed, which adds to the wait for a large body. */
const BYTES_PER_SECOND = 20_000;

function outgoingOf(method: Method, { body, key }: RequestOptions): Outgoing {
  const headers = {
    ...(key && { 'idempotency-key': key }),
    ...(actingUser && { 'watchfloor-user': encodeURIComponent(actingUser) }),
  };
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
  signal: AbortSignal,
  onProgress: (percent: number) => void,
): Promise<Response> {
  const call = new XMLHttpRequest();
  call.open(method, address);
  for (const [name, value] of Object.entries(headers)) call.setRequestHeader(name, value);
  call.upload.onprogress = ({ loaded, total }) => onProgress(total && (100 * loaded) / total);
  signal.addEventListener('abort', () => call.abort());
  await new Promise((resolve, reject) => {
    call.onload = resolve;
    call.onerror = call.onabort = reject;
    call.send(body);
  });
  return new Response(call.responseText || null, { status: call.status });
}

/** An upload's wait starts again with each sign of progress. */
function secondsFor({ method, body }: Outgoing, { slow, onProgress }: RequestOptions): number {
  if (method === 'GET' || onProgress) return slow ? WAIT_SECONDS.slow : WAIT_SECONDS.read;
  const wait = slow || body instanceof Blob ? WAIT_SECONDS.slow : WAIT_SECONDS.write;
  return wait + new Blob([body ?? '']).size / BYTES_PER_SECOND;
}

/** A browser won't read a file that was saved again, moved or deleted, and reports that as a fault of the network. */
async function hasChanged(body: Outgoing['body']): Promise<boolean> {
  if (!(body instanceof File)) return false;
  return body.arrayBuffer().then(
    () => false,
    () => true,
  );
}

/** Sends a request, and gives a successful reply to `read`. The time limit covers both. */
async function exchange<Reply>(
  method: Method,
  address: string,
  options: RequestOptions,
  read: (response: Response) => Promise<Reply>,
): Promise<Reply> {
  const outgoing = outgoingOf(method, options);
  const limit = new AbortController();
  const signal = options.signal ? AbortSignal.any([limit.signal, options.signal]) : limit.signal;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function startWaiting(): void {
    clearTimeout(timer);
    timer = setTimeout(() => limit.abort(), 1000 * secondsFor(outgoing, options));
  }

  function send(): Promise<Response> {
    const { onProgress } = options;
    const keepalive = options.keepalive && new Blob([outgoing.body ?? '']).size < KEEPALIVE_BYTES;
    if (!onProgress) return fetch(address, { ...outgoing, keepalive, signal });
    return upload(address, outgoing, signal, (percent) => {
      startWaiting();
      onProgress(percent);
    });
  }

  startWaiting();
  try {
    const response = await send();
    if (response.status === 401) {
      for (const listener of unauthorisedListeners) listener();
    }
    if (!response.ok) throw await errorOf(response);
    return await read(response);
  } catch (error) {
    if (error instanceof ApiError) throw error;
    if (await hasChanged(outgoing.body))
      throw new ApiError(400, FILE_CHANGED, 'The file has changed since you chose it. Choose it again.');
    throw limit.signal.aborted
      ? new ApiError(0, 'timeout', 'The server did not answer in time. Check your connection, and try again.')
      : new ApiError(0, 'network', 'The server could not be reached. Check your connection.');
  } finally {
    clearTimeout(timer);
  }
}

/** A successful reply whose body is still to be read. */
export function respond(method: Method, path: string, options: RequestOptions): Promise<Response> {
  return exchange(method, addressOf(path, options.query), options, async (response) => response);
}

export function request<Reply = void>(
  method: Method,
  path: string,
  options: RequestOptions = {},
): Promise<Reply> {
  return exchange(method, addressOf(path, options.query), options, async (response) => {
    const text = await response.text();
    return text ? JSON.parse(text) : (undefined as Reply);
  });
}

export function get<Reply>(path: string, query?: Query): Promise<Reply> {
  return request('GET', path, { query });
}

export function post<Reply>(path: string, body?: object, options?: RequestOptions): Promise<Reply> {
  return request('POST', path, { body, ...options });
}

/** A path in which each value is escaped, since an id may hold a slash or a question mark. */
export function at(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export const documentPath = (collection: string, id: string): string => at`/collections/${collection}/${id}`;

function nameIn(response: Response): string | undefined {
  const encoded = response.headers.get('content-disposition')?.match(/filename\*=UTF-8''([^;]+)/)?.[1];
  return encoded && decodeURIComponent(encoded);
}

export function downloadFile(address: string): Promise<File> {
  return exchange('GET', address, { slow: true }, async (response) => {
    const body = await response.blob();
    return new File([body], nameIn(response) ?? 'download', { type: body.type });
  });
}
