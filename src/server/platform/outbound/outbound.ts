import querystring from 'node:querystring';
import { PassThrough, type Readable, type Transform } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import type { Dispatcher } from 'undici';
import type { Config } from '../config/config.ts';
import { VERSION } from '../installation.ts';
import { SECOND } from '../time.ts';
import {
  explainFailure,
  quotable,
  type ReplyHead,
  RequestFailure,
  reasonIn,
  requireSuccess,
  secretsOf,
} from './failures.ts';
import { guardedLookup, isAllowedHost, objectionTo, refusePrivateName } from './host-rules.ts';

const USER_AGENT = `Watchfloor/${VERSION} (self-hosted feed collector)`;
const ACCEPTED_ENCODINGS = 'gzip, br';
const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const DEFAULT_TIMEOUT_MS = 30 * SECOND;
const DEFAULT_MAX_BYTES = 32 * 2 ** 20;
const MAX_ERROR_BYTES = 2 ** 18;

interface OutboundRequest {
  url: string;
  method?: 'GET' | 'POST' | 'DELETE';
  headers?: Record<string, string>;
  body?: string;
  /** For the whole exchange, so a reply that trickles in can't hold it open. */
  timeoutMs?: number;
  maxBytes?: number;
  /** Ends the request early, which then throws the signal's reason. */
  signal?: AbortSignal;
}

export interface OutboundReply extends ReplyHead {
  body: Buffer;
}

type OpenReply = ReplyHead & Pick<Dispatcher.ResponseData, 'body'>;

interface Deadline {
  signal: AbortSignal;
  /** What to throw for an error of the exchange. */
  explain(error: unknown, url: URL): unknown;
}

/** Every HTTP request that the portal makes goes through this, so that the host rules hold for all. */
export interface Outbound {
  /** Answers with any status; throws `RequestFailure` when there is no answer. Only GET follows redirects. */
  request(options: OutboundRequest): Promise<OutboundReply>;
  /** The body as it arrives. Any status but a success throws, a redirect too. Leaving the loop hangs up. */
  stream(options: OutboundRequest): AsyncGenerator<Buffer>;
  /** Ends the requests under way. */
  close(): Promise<void>;
}

export function createOutbound({ hostRules, proxy }: Pick<Config, 'hostRules' | 'proxy'>): Outbound {
  const proxies = {
    httpProxy: proxy.http,
    httpsProxy: proxy.https,
    noProxy: proxy.except,
    proxyTunnel: false,
  };
  const closing = new AbortController();
  let agents: { trusted: Dispatcher; guarded: Dispatcher } | undefined;

  async function dispatcherFor(url: URL): Promise<Dispatcher> {
    const objection = objectionTo(url, hostRules);
    if (objection) throw new RequestFailure(objection);
    const { EnvHttpProxyAgent } = await import('undici');
    agents ??= {
      trusted: new EnvHttpProxyAgent(proxies),
      guarded: new EnvHttpProxyAgent({ ...proxies, connect: { lookup: guardedLookup } }),
    };
    if (isAllowedHost(url, hostRules)) return agents.trusted;
    if (proxy.http || proxy.https) await refusePrivateName(url.hostname);
    return agents.guarded;
  }

  async function open(url: URL, options: OutboundRequest, signal: AbortSignal): Promise<OpenReply> {
    const dispatcher = await dispatcherFor(url);
    const { request } = await import('undici');
    const { statusCode, headers, body } = await request(url, {
      dispatcher,
      method: options.method ?? 'GET',
      headers: {
        'user-agent': USER_AGENT,
        'accept-encoding': ACCEPTED_ENCODINGS,
        ...basicAuthorization(url),
        ...options.headers,
      },
      body: options.body,
      signal,
    });
    const header = (name: string): string | undefined => [headers[name]].flat()[0];
    return { status: statusCode, header, body, url: withoutCredentials(url), reason: '' };
  }

  async function send(url: URL, options: OutboundRequest, signal: AbortSignal): Promise<OutboundReply> {
    const reply = await open(url, options, signal);
    const { status, header, body } = reply;
    if (status >= 400) return readError(reply, url, options);
    // A 304, a 204 or a redirect may name an encoding and have no body to decode.
    const encoding = status < 300 && status !== 204 ? header('content-encoding') : undefined;
    return { ...reply, body: await readBody(body, encoding, options.maxBytes ?? DEFAULT_MAX_BYTES) };
  }

  function deadlineOf({ timeoutMs = DEFAULT_TIMEOUT_MS, signal }: OutboundRequest): Deadline {
    const timeout = AbortSignal.timeout(timeoutMs);
    const endings = signal ? [closing.signal, signal] : [closing.signal];
    return {
      signal: AbortSignal.any([timeout, ...endings]),
      explain(error, { host }) {
        const ending = endings.find(({ aborted }) => aborted);
        if (ending) return ending.reason;
        if (!timeout.aborted) return explainFailure(error, host);
        return new RequestFailure(`${host} timed out: no whole answer in ${timeoutMs / SECOND} seconds.`);
      },
    };
  }

  return {
    async request(options) {
      const { signal, explain } = deadlineOf(options);
      let url = new URL(options.url);
      try {
        for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
          const reply = await send(url, { ...options, headers: headersFor(url, options) }, signal);
          const location = reply.header('location');
          if ((options.method ?? 'GET') !== 'GET' || !REDIRECTS.includes(reply.status) || !location) {
            return reply;
          }
          url = new URL(location, url);
        }
        throw new RequestFailure(`Too many redirects: ${url.host} sent more than ${MAX_REDIRECTS}.`);
      } catch (error) {
        throw explain(error, url);
      }
    },

    async *stream({ maxBytes = DEFAULT_MAX_BYTES, ...options }) {
      const { signal, explain } = deadlineOf(options);
      const url = new URL(options.url);
      // Compression would buffer the stream.
      const headers = { ...options.headers, 'accept-encoding': 'identity' };
      try {
        const reply = await open(url, { ...options, headers }, signal);
        if (reply.status >= 400) requireSuccess(await readError(reply, url, options));
        if (reply.status >= 300) await reply.body.dump();
        requireSuccess(reply);
        let size = 0;
        for await (const chunk of reply.body) {
          size += chunk.length;
          if (size > maxBytes) throw tooLarge(maxBytes);
          yield chunk;
        }
      } catch (error) {
        throw explain(error, url);
      }
    },

    async close() {
      if (closing.signal.aborted) return;
      closing.abort(new ShuttingDown());
      await Promise.all([agents?.trusted.destroy(), agents?.guarded.destroy()]);
    },
  };
}

/** Thrown by work that a shutdown cut short, which is no fault of the host. */
export class ShuttingDown extends Error {
  override message = 'The portal is shutting down.';
}

async function readError(reply: OpenReply, url: URL, options: OutboundRequest): Promise<OutboundReply> {
  // A body that can't be read must not hide the status.
  const body = await readBody(reply.body, reply.header('content-encoding'), MAX_ERROR_BYTES).catch(() =>
    Buffer.alloc(0),
  );
  const secrets = [new URL(options.url), url].flatMap((asked) =>
    secretsOf(asked, options.headers?.authorization),
  );
  return { ...reply, body, reason: quotable(reasonIn(body.toString()), secrets) };
}

/** A redirect to another origin is followed without the caller's credentials. */
function headersFor(url: URL, { url: asked, headers = {} }: OutboundRequest): Record<string, string> {
  if (url.origin === new URL(asked).origin) return headers;
  return Object.fromEntries(
    Object.entries(headers).filter(([name]) => name.toLowerCase() !== 'authorization'),
  );
}

function basicAuthorization({ username, password }: URL): Record<string, string> {
  if (!username) return {};
  // Unlike `decodeURIComponent`, this takes a stray % as itself.
  const credentials = Buffer.from(querystring.unescape(`${username}:${password}`));
  return { authorization: `Basic ${credentials.toString('base64')}` };
}

/** Relative links are resolved against a reply's address, and must not inherit its password. */
function withoutCredentials({ origin, pathname, search }: URL): string {
  return `${origin}${pathname}${search}`;
}

/** The cap counts decompressed bytes, and reading stops as soon as it is passed. */
async function readBody(body: Readable, encoding: string | undefined, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  let isPastCap = false;
  try {
    await pipeline(body, decompressor(encoding), async (decompressed: AsyncIterable<Buffer>) => {
      for await (const chunk of decompressed) {
        size += chunk.length;
        isPastCap = size > maxBytes;
        if (isPastCap) throw new RangeError('Past the cap');
        chunks.push(chunk);
      }
    });
  } catch (error) {
    // Leaving the loop aborts the streams, and the pipeline may report that instead of the cause.
    throw isPastCap ? tooLarge(maxBytes) : error;
  }
  return Buffer.concat(chunks);
}

function tooLarge(maxBytes: number): RequestFailure {
  return new RequestFailure(`The reply is larger than the limit of ${maxBytes / 2 ** 20} MiB.`);
}

function decompressor(encoding = ''): Transform {
  if (/gzip|deflate/i.test(encoding)) return createUnzip();
  return /^br$/i.test(encoding) ? createBrotliDecompress() : new PassThrough();
}
