import { expect, test } from 'vitest';
import { createClient } from '#server/testing/client.ts';
import { advanceClock } from '#server/testing/clock.ts';
import { startPortal } from '#server/testing/portal.ts';
import { appCode, beginSignIn } from '#server/testing/second-factor.ts';

// Every value here was written by release 0.1.0: the rows into its database, and the rest into its replies.

const SECRET = 'the secret of a portal that ran release 0.1.0';
const EMAIL = 'first@example.com';
/** Its ligature and wide letter are normalised before hashing. */
const PASSWORD = 'ﬁve Ｗide wörds in a row';
const COOKIE =
  'watchfloor.session_token=bvUrpCFTphhQ6IsKx7EqdSWkM6HBo8HE.Og6PWUiWKZhkHQSSkujiXxHRzcBjf63krgCdSle2ze8%3D; watchfloor.dont_remember=true.yzp2cI5NU9wbiiOKVnoZ4q4RkrqEXytNzMGWgudXf8k%3D';

const userId = '6789abbfc83680b95b6f658d';
const stamps = { createdAt: '2026-12-25T20:31:39.358Z', updatedAt: '2026-12-25T20:31:39.845Z' };
const ROWS = {
  users: { id: userId, ...stamps, name: 'first', email: EMAIL, emailVerified: 1, role: 'admin', disabled: 0 },
  sessions: {
    id: 'lY4HJReGNyYRShh1N1zeXGzF8P25ikXS',
    ...stamps,
    userId,
    token: 'bvUrpCFTphhQ6IsKx7EqdSWkM6HBo8HE',
    expiresAt: '2026-12-26T20:31:40.176Z',
  },
  credentials: {
    id: '4590b7bc696c005e575b57a9',
    ...stamps,
    userId,
    accountId: userId,
    providerId: 'credential',
    password:
      'bb6a7d4a5eafecab1f0fe0d77e552891:946b4a828a8d42621551f9816ab13d2af5ba4184a34c1c4da8c55ed7d3834d73fed6dd6933f940d97987ca3fb02e0a785992558bcc1afa3f0b1ec7a728b4cca4',
  },
  second_factors: {
    userId,
    seed: 'hYGaL9mYn6fliDBuKLYmDzShukw7uSfMh9hUerWYezSXrAvtiO_zzhuP1DwIAGoHN77fH88rKvMFPKAt',
    lastStep: 59941023,
  },
  recovery_codes: { userId, hash: 'c77d6ddb677480c7a2472ebd8471ce65d28c1d97c1c3f3a00f9621b150eda779' },
  one_time_links: {
    hash: '8d39b2834e64593c755fc9e95611d09ca2bb87075c2ba97762fb20e86a4c0898',
    purpose: 'invitation',
    email: 'invited@example.com',
    role: 'user',
    expiresAt: '2026-12-28T20:31:40.206Z',
  },
  api_tokens: {
    id: '6064b36d4f6586f16be7fe85',
    userId,
    hash: '622a5ad987e1414003036ac31cacb3b112fa7bf144ffb70c05b2b9cf690fa185',
    name: 'Script',
    access: 'read',
    tlp: 'GREEN',
    createdAt: '2026-12-25T20:31:40.193Z',
    expiresAt: '2027-03-25T20:31:40.193Z',
  },
};

async function upgradedPortal() {
  advanceClock(Date.parse('2026-12-25T21:00:00Z') - Date.now());
  const portal = await startPortal({ WATCHFLOOR_SECRET: SECRET });
  for (const [table, row] of Object.entries(ROWS)) await portal.db.insertInto(table).values(row).execute();
  return portal;
}

test("the release's session, API token, invitation and token-sync key still hold", async () => {
  const { app, visitor } = await upgradedPortal();
  const statusWith = async (cookie) =>
    (await visitor.send('GET', '/api/users', undefined, { cookie })).status;
  expect(await statusWith(COOKIE)).toBe(200);
  expect(await statusWith(COOKIE.replace('.Og6', '.Og7'))).toBe(401);
  expect(await statusWith(`watchfloor.session_token=${ROWS.sessions.token}`)).toBe(401);

  const script = createClient(app.localUrl, 'wf_3pXRFNp75KavHJUX9BcoyvK0boIDlOYEh5iHgmyRqiQ');
  expect((await script.get('/api/collections/users')).body.items).toMatchObject([{ email: EMAIL }]);
  const invitation = await visitor.post('/api/auth/link', {
    token: 'CiOWxtHontlcO3fSAbDMIfxFtwLCpdgo8eq6wFo2jDg',
  });
  expect(invitation.body).toEqual({ purpose: 'invitation', email: 'invited@example.com' });
  expect((await visitor.get('/.well-known/jwks.json')).body.keys).toEqual([
    {
      crv: 'Ed25519',
      x: 'WRAEtx7NlgkJEMttHQLM-pJ6a7Mgk-FPkt2enuhvAdM',
      kty: 'OKP',
      kid: 'j41Lzn7I9XReyKzN47ryitk3-QJNudK-P65KyXQ1-V0',
      alg: 'EdDSA',
      use: 'sig',
    },
  ]);
});

test("the release's password, second factor and recovery code sign in, with the release's reply", async () => {
  const portal = await upgradedPortal();
  expect((await portal.visitor.signIn(EMAIL, `${PASSWORD}!`)).status).toBe(401);

  const withApp = await beginSignIn(portal, EMAIL, PASSWORD);
  const { body, headers } = await withApp(appCode('5LKFBG4YPG7A7N7HSIAOZQ32FZP7ZOQV'));
  expect(body).toEqual({
    redirect: false,
    token: expect.any(String),
    user: { ...ROWS.users, emailVerified: true, image: null, disabled: false },
  });
  expect(headers.get('set-cookie')).toMatch(
    /^watchfloor\.session_token=[^;]+; Path=\/; HttpOnly; SameSite=Lax$/,
  );

  const withRecoveryCode = await beginSignIn(portal, EMAIL, 'five Wide wörds in a row');
  expect((await withRecoveryCode('N3D4-KJO2-QXG6-ZOCM-KS7A-HQMK')).status).toBe(200);
});
