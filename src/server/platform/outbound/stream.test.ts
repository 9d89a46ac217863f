import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { startUpstream } from '#server/testing/upstream.ts';
import { readConfig } from '../config/config.ts';
import { createOutbound } from './outbound.ts';

function streamWith(settings) {
  const outbound = createOutbound(readConfig(settings));
  onTestFinished(outbound.close);
  return (url, options) => outbound.stream({ url, ...options });
}
const ALLOWED = { WATCHFLOOR_OFFLINE: '1', WATCHFLOOR_ALLOW_HOSTS: '127.0.0.1' };

test('a stream gives pieces as they come, within its time and its cap', async () => {
  const [upstream, stream] = [await startUpstream(), streamWith(ALLOWED)];
  const url = upstream.serve('/endless', (_request, response) => response.write('first'));

  expect(String((await stream(url).next()).value)).toBe('first');
  await expect(text(stream(url, { timeoutMs: 200 }))).rejects.toThrow('timed out');
  await expect(text(stream(url, { maxBytes: 4 }))).rejects.toThrow('larger than the limit');
});

test('a stream keeps to the host rules, and follows no redirect', async () => {
  const upstream = await startUpstream();
  const url = upstream.serve('/moved', (_request, response) =>
    response.writeHead(307, { location: '/next' }).end(),
  );

  await expect(text(streamWith({})(url))).rejects.toThrow('private or local');
  await expect(text(streamWith({ WATCHFLOOR_OFFLINE: '1' })(url))).rejects.toThrow('offline');
  await expect(text(streamWith(ALLOWED)(url))).rejects.toThrow('HTTP 307');
  expect(upstream.requests.map((request) => request.url)).toEqual(['/moved']);
});
