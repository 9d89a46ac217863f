import { brotliCompressSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { startUpstream } from '#server/testing/upstream.ts';
import { readConfig } from '../config/config.ts';
import { createOutbound } from './outbound.ts';

function outboundWith(settings = { WATCHFLOOR_OFFLINE: '1', WATCHFLOOR_ALLOW_HOSTS: '127.0.0.1' }) {
  const outbound = createOutbound(readConfig(settings));
  onTestFinished(outbound.close);
  return (url, options) => outbound.request({ url, ...options });
}
const answering = (status, headers, body) => (_request, response) =>
  response.writeHead(status, headers).end(body);

test('replies are decompressed, and the cap counts what they unpack to', async () => {
  const [upstream, request] = [await startUpstream(), outboundWith()];
  const packed = (encoding, body) =>
    upstream.serve(`/${encoding}`, answering(200, { 'content-encoding': encoding }, body));

  expect(String((await request(packed('gzip', gzipSync('feed')))).body)).toBe('feed');
  expect(String((await request(packed('br', brotliCompressSync('feed')))).body)).toBe('feed');
  expect(upstream.requests[0].headers['user-agent']).toMatch(/^Watchfloor\/\d/);
  await expect(
    request(packed('gzip', gzipSync(Buffer.alloc(3 * 2 ** 20))), { maxBytes: 2 ** 20 }),
  ).rejects.toThrow('limit of 1 MiB');
  await expect(request(packed('gzip', gzipSync('a longer feed').subarray(0, 15)))).rejects.toThrow('cut off');
});

test('an answer without a body needs no decompressing, whatever its headers say', async () => {
  const upstream = await startUpstream();
  const reply = await outboundWith()(upstream.serve('/', answering(304, { 'content-encoding': 'gzip' })));
  expect(reply.status).toBe(304);
});

test('a reply that stalls times out, and one that breaks off says so', async () => {
  const [upstream, request] = [await startUpstream(), outboundWith()];
  const begin = (response, then) => response.writeHead(200, { 'content-length': 100 }).write('<rss>', then);
  await expect(
    request(
      upstream.serve('/stalls', (_, response) => begin(response)),
      { timeoutMs: 300 },
    ),
  ).rejects.toThrow('timed out');
  await expect(
    request(upstream.serve('/breaks', (_, response) => begin(response, () => response.destroy()))),
  ).rejects.toThrow(/complete|cut off/);
});

test('a loopback server that is not allowed is never reached: not directly, by name, or by redirect', async () => {
  const [allowed, other] = [await startUpstream(), await startUpstream()];
  const request = outboundWith({ WATCHFLOOR_ALLOW_HOSTS: new URL(allowed.url).host });
  const byName = other.url.replace('127.0.0.1', 'localhost');
  const redirectTo = (location) => allowed.serve(`/${location.length}`, answering(302, { location }));

  for (const url of [other.url, byName, redirectTo(other.url), redirectTo(`${byName}/feed`)]) {
    await expect(request(url)).rejects.toThrow('private or local');
  }
  expect([allowed.requests.length, other.requests.length]).toEqual([2, 0]);
});

test("an address's password is sent as Basic authorisation, and not on to another host", async () => {
  const [first, second] = [await startUpstream(), await startUpstream()];
  const url = first.serve('/', answering(302, { location: second.serve('/', 'feed') }));
  await outboundWith()(url.replace('//', '//me:p%40ss@'));
  expect([first, second].map(({ requests }) => requests[0].headers.authorization)).toEqual([
    `Basic ${btoa('me:p@ss')}`,
    undefined,
  ]);
});

test('a percent sign that escapes nothing is part of the password', async () => {
  const upstream = await startUpstream();
  await outboundWith()(upstream.serve('/', 'feed').replace('//', '//me:100%sure@'));
  expect(upstream.requests[0].headers.authorization).toBe(`Basic ${btoa('me:100%sure')}`);
});

test("the caller's authorisation follows a redirect on the same host, and not to another", async () => {
  const [first, second] = [await startUpstream(), await startUpstream()];
  first.serve('/moved', answering(302, { location: second.serve('/', 'feed') }));
  const url = first.serve('/', answering(302, { location: '/moved' }));
  await outboundWith()(url, { headers: { authorization: 'Bearer invented' } });
  expect([...first.requests, ...second.requests].map(({ headers }) => headers.authorization)).toEqual([
    'Bearer invented',
    'Bearer invented',
    undefined,
  ]);
});

test('requests go through the proxy, except for hosts in NO_PROXY', async () => {
  const [proxy, origin] = [await startUpstream(), await startUpstream()];
  const url = origin.serve('/feed', 'direct');
  proxy.serve(url, 'proxied');
  const settings = { WATCHFLOOR_OFFLINE: '1', WATCHFLOOR_ALLOW_HOSTS: '127.0.0.1', http_proxy: proxy.url };
  expect(String((await outboundWith(settings)(url)).body)).toBe('proxied');
  expect(String((await outboundWith({ ...settings, NO_PROXY: '127.0.0.1' })(url)).body)).toBe('direct');

  const tunnels = [];
  proxy.server.on('connect', (request, socket) => {
    tunnels.push(request.url);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await expect(
    outboundWith({ ...settings, http_proxy: '', HTTPS_PROXY: proxy.url })(url.replace('http', 'https')),
  ).rejects.toThrow('403');
  expect(tunnels).toEqual([new URL(url).host]);
});
