import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readConfig } from '#server/platform/config/config.ts';
import { connect } from '#server/platform/database/open.ts';
import { HOUR, MINUTE, timestamp } from '#server/platform/time.ts';
import { advanceClock } from '#server/testing/clock.ts';
import { serve } from '#server/testing/program.ts';
import { withPlant } from '#server/testing/routing.ts';
import { ON_POSTGRES } from '#server/testing/storage.ts';
import { startUpstream } from '#server/testing/upstream.ts';

const PATIENCE = { timeout: 90_000, interval: 200 };

test(`each step is sent once by ${ON_POSTGRES ? 'two replicas' : 'one server'}, through kills and restarts`, {
  timeout: 300_000,
}, async () => {
  // The incident was raised twenty minutes ago, and the portal has been down since.
  advanceClock(-20 * MINUTE);
  const [{ admin, app, quake, environment, log }, upstream] = [await withPlant(), await startUpstream()];
  const posts = [];
  const steps = [];
  for (const name of ['first', 'second', 'third', 'fourth']) {
    const url = upstream.serve(`/${name}`, async (request, response) => {
      const { type, id } = JSON.parse(await text(request));
      const isRepeat = posts.some((post) => post.name === name);
      posts.push({ name, type, id });
      // The third never answers its first request, so its sender can be killed while it waits.
      if (name !== 'third' || isRepeat) response.end();
    });
    const { body } = await admin.post('/api/channels', {
      kind: 'webhook',
      name,
      url,
      watchKinds: ['keywords'],
    });
    steps.push({ kind: 'channel', id: body.id, afterMinutes: 15 });
  }
  await admin.post('/api/escalation-chains', { name: 'People', steps });
  await quake();
  await app.stop();
  vi.useRealTimers();

  const db = await connect(readConfig(environment), log);
  onTestFinished(() => db.destroy());
  const escalations = () =>
    db.selectFrom('deliveries').selectAll().where('topic', '=', 'escalations').execute();
  const sent = (count) =>
    expect
      .poll(async () => (await escalations()).map(({ status }) => status), PATIENCE)
      .toEqual(Array(count).fill('sent'));
  const letTheWaitPass = () =>
    db
      .updateTable('escalations')
      .set({ at: timestamp(-HOUR) })
      .execute();
  const start = (count) =>
    Promise.all(Array.from({ length: count }, () => serve({ ...process.env, ...environment })));
  async function kill({ child, ended }) {
    child.kill('SIGKILL');
    await ended;
  }

  const [one, other] = await start(ON_POSTGRES ? 2 : 1);
  await sent(1);

  await kill(one);
  await letTheWaitPass();
  const [survivor] = other ? [other] : await start(1);
  await sent(2);

  await letTheWaitPass();
  await expect.poll(() => posts.at(-1).name, PATIENCE).toBe('third');
  await kill(survivor);
  await db
    .updateTable('deliveries')
    .set({ dueAt: timestamp() })
    .where('status', '=', 'waiting')
    .where('topic', '=', 'escalations')
    .execute();
  await start(ON_POSTGRES ? 2 : 1);
  await sent(3);

  await letTheWaitPass();
  await sent(4);
  expect(posts.map(({ name }) => name)).toEqual(['first', 'second', 'third', 'third', 'fourth']);
  // Nobody can know whether the one that was cut off arrived, so it is repeated under the same id.
  expect(new Set(posts.map(({ id }) => id)).size).toBe(4);
  expect(new Set(posts.map(({ type }) => type))).toEqual(new Set(['escalations']));
});
