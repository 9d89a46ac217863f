import { expect, test } from 'vitest';
import { ADMIN_EMAIL, startPortal } from '#server/testing/portal.ts';
import { fillDemo } from './demo.ts';

test('the demo has a vulnerability in every stage, and a tier that shows in an alert', async () => {
  const { app, admin } = await startPortal();
  await fillDemo(app.platform);
  const { counts, items } = (await admin.get('/api/vulnerabilities')).body;
  expect(counts).toEqual({ open: 3, overdue: 1, mitigated: 1, closed: 2, old: 6, all: 12 });
  expect(JSON.stringify((await admin.get('/api/brief')).body)).not.toContain('path traversal');
  expect(items[0]).toMatchObject({ overdue: true, owner: ADMIN_EMAIL });
  expect(items.filter(({ advisory }) => advisory)).toHaveLength(2);
  expect((await admin.get('/api/collections/alerts?q="tier 1"')).body.items[0].level).toBe('extreme');
});
