import { type Dispatcher, EnvHttpProxyAgent, request } from 'undici';
import type { Config } from '../config/config.ts';
import { VERSION } from '../installation.ts';
import { SECOND } from '../time.ts';
import { guardedLookup, refusePrivateName } from './guarded-lookup.ts';
import { isAllowedHost, objectionTo } from './host-rules.ts';
import { ACCEPTED_ENCODINGS, readBody } from './read-body.ts';
import { explainFailure, RequestFailure } from './request-failure.ts';

const USER_AGENT = `Watchfloor/${VERSION} (self-hosted feed collector)`;
const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];
const DEFAULT_TIMEOUT_MS = 30 * SECOND;
const DEFAULT_MAX_BYTES = 32 * 2 ** 20;

export interface OutboundRequest {
  url: string;
  method?: 'GET' | 'POST' | 'DELETE';
  headers?: Record<string, string>;
  body?: string;
  /** For the whole exchange, so a reply that trickles in can't hold it open. */
  timeoutMs?: number;
  maxBytes?: number;
}

export interface OutboundReply {
  status: number;
  header(name: string): string | undefined;
  body: Buffer;
  /** The address after redirects. */
  url: string;
}

/** The one way out of the process, so that the host rules hold for every request. */
export interface Outbound {
  /** Answers with any status; throws `RequestFailure` when there is no answer. Only GET follows redirects. */
  request(options: OutboundRequest): Promise<OutboundReply>;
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
  const trusted = new EnvHttpProxyAgent(proxies);
  const guarded = new EnvHttpProxyAgent({ ...proxies, connect: { lookup: guardedLookup } });
  const closing = new AbortController();

  async function dispatcherFor(url: URL): Promise<Dispatcher> {
    const objection = objectionTo(url, hostRules);
    if (objection) throw new RequestFailure(objection);
    if (isAllowedHost(url, hostRules)) return trusted;
    if (proxy.http || proxy.https) await refusePrivateName(url.hostname);
    return guarded;
  }

  async function send(url: URL, options: OutboundRequest, signal: AbortSignal): Promise<OutboundReply> {
    const { statusCode, headers, body } = await request(url, {
      dispatcher: await dispatcherFor(url),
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
    // A 304, a 204 or a redirect may name an encoding and have no body to decode.
    const encoding = statusCode < 300 && statusCode !== 204 ? header('content-encoding') : undefined;
    const content = await readBody(body, encoding, options.maxBytes ?? DEFAULT_MAX_BYTES);
    return { status: statusCode, header, body: content, url: withoutCredentials(url) };
  }

  return {
    async request(options) {
      const timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
      const timeout = AbortSignal.timeout(timeoutMs);
      const signal = AbortSignal.any([timeout, closing.signal]);
      let url = new URL(options.url);
      try {
        for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
          const reply = await send(url, options, signal);
          const location = reply.header('location');
          if ((options.method ?? 'GET') !== 'GET' || !REDIRECTS.includes(reply.status) || !location)
            return reply;
          url = new URL(location, url);
        }
        throw new RequestFailure(`Too many redirects: ${url.host} sent more than ${MAX_REDIRECTS}.`);
      } catch (error) {
        if (closing.signal.aborted) throw closing.signal.reason;
        if (!timeout.aborted) throw explainFailure(error, url.host);
        throw new RequestFailure(`${url.host} timed out: no whole answer in ${timeoutMs / SECOND} seconds.`);
      }
    },

    async close() {
      if (closing.signal.aborted) return;
      closing.abort(new ShuttingDown('The portal is shutting down.'));
      await Promise.all([trusted.destroy(), guarded.destroy()]);
    },
  };
}

/** Ends a request that `close` cut short: no fault of the host. */
export class ShuttingDown extends Error {}

function basicAuthorization({ username, password }: URL): Record<string, string> {
  if (!username) return {};
  const credentials = Buffer.from(decodeURIComponent(`${username}:${password}`));
  return { authorization: `Basic ${credentials.toString('base64')}` };
}

/** Relative links are resolved against a reply's address, and must not inherit its password. */
function withoutCredentials({ origin, pathname, search }: URL): string {
  return `${origin}${pathname}${search}`;
}
