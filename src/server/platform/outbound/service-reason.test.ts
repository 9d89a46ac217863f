import { getDefaultAutoSelectFamilyAttemptTimeout } from 'node:net';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { startPortal } from '#server/testing/portal.ts';
import { startUpstream } from '#server/testing/upstream.ts';
import { readConfig } from '../config/config.ts';
import { createOutbound } from './outbound.ts';

async function refusedWith(body, { path = '/feed', headers = {} } = {}) {
  const outbound = createOutbound(
    readConfig({ WATCHFLOOR_OFFLINE: '1', WATCHFLOOR_ALLOW_HOSTS: '127.0.0.1' }),
  );
  onTestFinished(outbound.close);
  const url = (await startUpstream()).serve(path, (request, response) =>
    response.writeHead(403, headers).end(typeof body === 'function' ? body(request) : body),
  );
  return { outbound, url };
}

test.each([
  ['plain text', 'channel_is_archived', 'channel_is_archived'],
  ['nested JSON', '{"error":{"code":"Off","message":"The workflow is off."}}', 'The workflow is off.'],
  ['a list of errors', '{"errors":[{"detail":"Quota used up"}]}', 'Quota used up'],
  ['JSON without words', '{"ok":false}', ''],
  ['a web page', '<html><title>Access Denied</title><script>x()</script>', 'Access Denied'],
  ['XML', '<?xml version="1.0"?><Error><Message>No such key</Message></Error>', 'No such key'],
  ['lines and control characters', 'No\r\n\0way\u202e', 'No way'],
  ['a long text', 'x'.repeat(5000), `${'x'.repeat(200)}...`],
  ['a body past the limit', 'x'.repeat(2 ** 21), ''],
])("a service's reason is read from %s", async (_, body, reason) => {
  const { outbound, url } = await refusedWith(body);
  expect(await outbound.request({ url })).toMatchObject({ status: 403, reason });
});

test('a compressed reason is read, and a damaged one leaves the status', async () => {
  const headers = { 'content-encoding': 'gzip' };
  for (const [body, reason] of [
    [gzipSync('Blocked'), 'Blocked'],
    ['not gzip', ''],
  ]) {
    const { outbound, url } = await refusedWith(body, { headers });
    expect(await outbound.request({ url })).toMatchObject({ status: 403, reason });
  }
});

test("a reason that repeats the address's keys or the login does not show them", async () => {
  const echo = ({ url, headers }) =>
    JSON.stringify({ message: `No hook ${url} (T0KEN, a+b/c) for p@ss, ${headers.authorization}` });
  const { outbound, url } = await refusedWith(echo, { path: '/hooks/T0KEN?v=1&sig=a%2Bb%2Fc' });
  expect((await outbound.request({ url: url.replace('//', '//me:p%40ss@') })).reason).toBe(
    'No hook [hidden]?v=1&sig=[hidden] ([hidden], [hidden]) for [hidden], Basic [hidden]',
  );
});

test('a refused stream gives the reason, without the key', async () => {
  const { outbound, url } = await refusedWith('{"error":{"message":"Wrong key: an-invented-key"}}');
  const stream = outbound.stream({ url, headers: { authorization: 'Bearer an-invented-key' } });
  await expect(stream.next()).rejects.toThrow('HTTP 403 (Forbidden). It said: "Wrong key: [hidden]"');
});

test('each address of a host gets two seconds to connect', async () => {
  await startPortal();
  expect(getDefaultAutoSelectFamilyAttemptTimeout()).toBe(2000);
});
