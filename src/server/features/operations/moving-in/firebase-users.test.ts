import { expect, test } from 'vitest';
import { hashConfigOf, FIREBASE_VECTOR as VECTOR } from '#server/testing/firebase.ts';
import { ADMIN_EMAIL, PASSWORD, startPortal } from '#server/testing/portal.ts';
import { listUsers, setPassword } from '../../accounts/index.ts';
import { importFirebaseUsers } from './firebase-users.ts';

const account = (localId, more) => ({
  localId,
  email: `${localId}@example.com`,
  passwordHash: VECTOR.hash,
  salt: VECTOR.salt,
  ...more,
});
const bring = (db, users, { dryRun = false, ...changes } = {}) =>
  importFirebaseUsers(db, Buffer.from(JSON.stringify({ users })), {
    hashParameters: Buffer.from(hashConfigOf({ ...VECTOR, ...changes })),
    dryRun,
  });
const bringWithoutPasswords = (db, users) =>
  importFirebaseUsers(db, Buffer.from(JSON.stringify({ users })), { hashParameters: null, dryRun: false });

test('an old password signs in and is hashed anew, and importing again changes nothing', async () => {
  const { db, visitor } = await startPortal();
  const users = [account('Ana', { passwordHash: Buffer.from(VECTOR.hash, 'base64').toString('base64url') })];
  const stored = async () =>
    (await db.selectFrom('credentials').select('password').where('userId', '=', 'Ana').executeTakeFirst())
      ?.password;

  expect(await bring(db, users, { dryRun: true })).toEqual({
    added: 1,
    updated: 0,
    unchanged: 0,
    problems: [],
  });
  expect(await stored()).toBeUndefined();
  await bring(db, users);
  expect(await stored()).toMatch(/^firebase-scrypt:/);
  expect((await visitor.signIn('ana@example.com', 'another password')).status).toBe(401);
  expect((await visitor.signIn('ana@example.com', VECTOR.password)).status).toBe(200);

  expect(await bring(db, users)).toEqual({ added: 0, updated: 0, unchanged: 1, problems: [] });
  expect(await stored()).not.toMatch(/^firebase-scrypt:/);
  expect((await visitor.signIn('ana@example.com', VECTOR.password)).status).toBe(200);
});

test('wrong hash parameters are refused where that shows, and otherwise mended by importing again', async () => {
  const { db, visitor } = await startPortal();
  const users = [account('ana')];
  await expect(bring(db, users, { signerKey: VECTOR.signerKey.slice(0, 40) })).rejects.toThrow('whole key');
  await expect(bring(db, users, { memCost: 40 })).rejects.toThrow('mem_cost must be from 1 to 14');
  await bring(db, users, { rounds: 7 });
  expect((await visitor.signIn('ana@example.com', VECTOR.password)).status).toBe(401);
  expect(await bring(db, users)).toMatchObject({ added: 0, updated: 1 });
  expect((await visitor.signIn('ana@example.com', VECTOR.password)).status).toBe(200);
});

test.each(['accounts', 'profiles'])(
  'roles come from claims and profiles, once, with the %s first',
  async (first) => {
    const { db, admin } = await startPortal();
    const users = [
      account('claim', { customAttributes: '{"role":"admin"}' }),
      account('flag', { customAttributes: '{"admin":true}' }),
      account('plain', { customAttributes: '{"admin":"no"}' }),
      account('profile'),
    ];
    const profiles = { users: { profile: { role: 'admin' }, plain: { role: 'analyst' } } };
    const steps = [() => bring(db, users), () => admin.post('/api/import/firestore', profiles)];
    const importBoth = async () => {
      for (const step of first === 'accounts' ? steps : steps.toReversed()) await step();
      return (await listUsers(db)).slice(1).map(({ id, role }) => `${id} ${role}`);
    };
    expect(await importBoth()).toEqual(['claim admin', 'flag admin', 'plain user', 'profile admin']);
    await db.updateTable('users').set({ role: 'user' }).where('id', 'in', ['claim', 'profile']).execute();
    expect(await importBoth()).toEqual(['claim user', 'flag admin', 'plain user', 'profile user']);
  },
);

test('what cannot come along is named, and an account that is here already stays as it is', async () => {
  const { db, visitor } = await startPortal();
  const { added, problems } = await bring(db, [
    { localId: 'phone', phoneNumber: '+15555550100' },
    account('redacted', { passwordHash: 'UkVEQUNURUQ=' }),
    account('left', { disabled: true, mfaInfo: [{}] }),
    account('same', { email: ADMIN_EMAIL.toUpperCase() }),
  ]);
  expect(added).toBe(2);
  expect(problems.map(({ row, message }) => `${row} ${message}`)).toEqual([
    '1 “+15555550100” was left out. email: is missing, and is needed to sign in',
    '2 redacted@example.com has no password in the file: reset it, or use single sign-on',
    '3 left@example.com had a second factor, which must be set up again',
    `4 ${ADMIN_EMAIL} has an account already, which keeps its role and password`,
  ]);
  expect((await visitor.signIn('left@example.com', VECTOR.password)).status).toBeGreaterThan(400);
  expect((await visitor.signIn(ADMIN_EMAIL, PASSWORD)).status).toBe(200);
});

test('passwords are filled in by a second import, but not where one was reset or chosen here', async () => {
  const portal = await startPortal();
  const { db, admin, visitor } = portal;
  const users = [
    account('ana'),
    account('reset'),
    account('chosen'),
    account('none', { passwordHash: null }),
  ];
  await bringWithoutPasswords(db, users);
  await admin.post('/api/users/reset/password-reset');
  await setPassword(portal, 'chosen@example.com', PASSWORD);
  const signIn = async (name, password = VECTOR.password) =>
    (await visitor.signIn(`${name}@example.com`, password)).status;

  const foreseen = await bring(db, users, { dryRun: true });
  expect(await signIn('ana')).toBe(401);
  expect(await bring(db, users)).toEqual(foreseen);
  expect(foreseen).toEqual({
    added: 0,
    updated: 1,
    unchanged: 3,
    problems: [
      { row: 2, message: 'reset@example.com has had a password reset here, so the old one was left out' },
      { row: 4, message: 'none@example.com has no password in the file: reset it, or use single sign-on' },
    ],
  });
  expect(await signIn('ana')).toBe(200);
  expect(await signIn('reset')).toBe(401);
  expect(await signIn('chosen', PASSWORD)).toBe(200);
  expect((await admin.get('/api/audit?area=import&limit=2')).body.items).toMatchObject([
    { target: 'A file, with passwords: added 0, updated 1, unchanged 3, problems 2' },
    { action: 'Imported a password', target: 'ana@example.com' },
  ]);
});

test('an unusual address comes along, and one that is left out is named', async () => {
  const { db } = await startPortal();
  const { added, problems } = await bring(db, [
    account('lab', { email: 'r&d@old.example' }),
    account('typo', { email: 'ana at old.example' }),
  ]);
  expect(added).toBe(1);
  expect(problems).toEqual([
    { row: 2, message: '“ana at old.example” was left out. email: must be an email address' },
  ]);
});
