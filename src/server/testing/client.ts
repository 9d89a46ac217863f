export interface Answer {
  status: number;
  headers: Headers;
  /** Parsed if it is JSON, else the text. Loosely typed, since each test knows what it asked for. */
  body: ReturnType<typeof JSON.parse>;
}

export interface Client {
  /** A text or bytes are sent as they are, anything else as JSON. */
  send(method: string, path: string, body?: unknown, headers?: Record<string, string>): Promise<Answer>;
  get(path: string): Promise<Answer>;
  post(path: string, body?: unknown): Promise<Answer>;
  patch(path: string, body: unknown): Promise<Answer>;
  delete(path: string): Promise<Answer>;
  signIn(email: string, password: string): Promise<Answer>;
}

function encoded(body: unknown): string | Buffer<ArrayBuffer> {
  if (typeof body === 'string') return body;
  return body instanceof Uint8Array ? Buffer.from(body) : JSON.stringify(body);
}

/** A script that talks to the portal over real HTTP, and keeps the cookies of its sign-in. */
export function createClient(url: string, token?: string): Client {
  let cookie = '';

  const send: Client['send'] = async (method, path, body, headers) => {
    const response = await fetch(`${url}${path}`, {
      method,
      headers: {
        cookie,
        ...(token && { authorization: `Bearer ${token}` }),
        'content-type': 'application/json',
        ...headers,
      },
      body: encoded(body),
    });
    // Unlike `text()`, this keeps a byte-order mark.
    const text = Buffer.from(await response.arrayBuffer()).toString();
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  };

  return {
    send,
    get: (path) => send('GET', path),
    post: (path, body) => send('POST', path, body),
    patch: (path, body) => send('PATCH', path, body),
    delete: (path) => send('DELETE', path),
    async signIn(email, password) {
      const answer = await send('POST', '/api/auth/sign-in/email', { email, password });
      cookie = answer.headers
        .getSetCookie()
        .map((header) => header.split(';')[0])
        .join('; ');
      return answer;
    },
  };
}
