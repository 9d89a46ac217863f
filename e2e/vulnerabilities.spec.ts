import { kevFile } from '#server/sources/fixtures/reference-files.ts';
import { expectAccessible } from './support/accessibility.ts';
import { test } from './support/publisher.ts';
import { button, field, rows, text } from './support/screen.ts';
import { ADMIN } from './support/server.ts';
import { expect } from './support/test.ts';

// The catalogue outlives a test, so each has a server to itself.
test.use({ ownServer: {} });

const [OLD, LATE, FRESH] = ['CVE-2099-0001', 'CVE-2099-0002', 'CVE-2099-0003'];
const FIRST = { cveID: OLD, dueDate: '2021-11-17' };

test('a vulnerability goes from overdue to patched, past a colleague, and an old entry is taken on', async ({
  page,
  api,
  publish,
}) => {
  test.slow();
  const product = await api.create('products', {
    vendor: 'Corvane',
    name: 'Gateway',
    owner: 'network@example.com',
  });
  const url = publish('/kev', kevFile(FIRST));
  const source = await api.call('POST', '/api/sources', { kind: 'kev', name: 'Flaws', url });
  await api.call('POST', `/api/sources/${source.id}/run`);
  publish('/kev', kevFile(FIRST, { cveID: FRESH }, { cveID: LATE, dueDate: '2022-03-04' }));
  await api.call('POST', `/api/sources/${source.id}/run`);

  const asked: string[] = [];
  page.on(
    'request',
    (request) => request.url().includes('/api/vulnerabilities') && asked.push(request.url()),
  );
  await page.goto('/alerts');
  await expect(page.getByRole('button', { name: /^Update CVE/ })).toHaveCount(2);
  expect(asked[0]).toMatch(/cve=.*&cve=/);

  await page.goto('/alerts/vulnerabilities');
  await expect(rows(page)).toHaveText([
    new RegExp(`${LATE}.*Not assessed.*days overdueDue 04/03/2022.*network@example.com`),
    new RegExp(`${FRESH}.*Due 26/01/2099`),
  ]);
  await expectAccessible(page);

  const dialog = page.getByRole('dialog', { name: LATE });
  await button(page, `Update ${LATE}`).click();
  await dialog.getByRole('radio', { name: 'Patched' }).check();
  await field(dialog, 'Note').fill('Ticket 7');
  await expectAccessible(page);
  await api.call('PATCH', `/api/vulnerabilities/${LATE}`, { owner: 'bo@example.com' });
  await button(dialog, 'Save').click();
  await expect(dialog).toBeHidden();
  await expect(rows(page)).toHaveText([new RegExp(FRESH)]);
  await page.getByRole('link', { name: 'Closed 1' }).click();
  await expect(rows(page)).toHaveText([/Note: Ticket 7.*Patched.*bo@example.com/]);

  await page.getByRole('link', { name: 'Incidents', exact: true }).click();
  await expect(page.getByRole('list', { name: 'Alerts' })).toContainText('Due 26/01/2099network@example.com');
  await button(page, `Update ${FRESH}`).click();
  await page.getByRole('radio', { name: 'Mitigated' }).check();
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(button(page, `Update ${FRESH}`)).toBeHidden();
  await page.getByRole('link', { name: 'Vulnerabilities', exact: true }).click();
  await expect(page.getByRole('link', { name: 'Mitigated 1' })).toBeVisible();

  await page.setViewportSize({ width: 390, height: 844 });
  await page.getByRole('link', { name: 'Old entries 1' }).click();
  await button(page, `Update ${OLD}`).click();
  await page.getByRole('radio', { name: 'Affected', exact: true }).check();
  await field(page, 'Due date').fill('2099-02-01');
  await button(page, 'Save').click();
  await expect(text(page, 'There are no old entries.')).toBeVisible();

  await page.goto(`/entities/cve/${OLD}`);
  const forUs = page.getByRole('region', { name: 'What this means for us' });
  await expect(forUs).toContainText('AffectedDue 01/02/2099network@example.com');
  await button(forUs, `Update ${OLD}`).click();
  await page.getByRole('combobox', { name: 'Owner' }).fill(ADMIN.email);
  await button(page, 'Save').click();
  await expect(forUs).toContainText(`Due 01/02/2099${ADMIN.email}`);
  await expect(page.getByRole('dialog')).toBeHidden();
  await expectAccessible(page);

  await page.goto(`/entities/product/${product.id}`);
  await button(page, 'Its vulnerabilities').click();
  await expect(rows(page)).toHaveText([OLD, FRESH, LATE].map((cve) => new RegExp(cve)));

  await page.goto('/my-work');
  const mine = page.getByRole('region', { name: 'My vulnerabilities' });
  await expect(rows(mine)).toHaveText([new RegExp(`${OLD}.*Affected.*01/02/2099`)]);
  await button(mine, 'View').click();
  await expect(rows(page)).toHaveText([new RegExp(`${OLD}.*Update`)]);
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
});

test("a supplier's tier and owner are set in its form, and a script's own values outlast an edit", async ({
  page,
  api,
}) => {
  const { id } = await api.create('suppliers', { name: 'Alder', tier: 'gold', owner: { team: 7 } });
  const stored = () => api.call('GET', `/api/collections/suppliers/${id}`);
  const dialog = page.getByRole('dialog');
  const edit = () => rows(page).getByRole('button', { name: /^Edit/ }).click();
  await page.goto('/watchlist/suppliers');
  await edit();
  await field(dialog, 'Domain').fill('alder.example.com');
  await button(dialog, 'Save').click();
  await expect(dialog).toBeHidden();
  expect(await stored()).toMatchObject({ tier: 'gold', owner: { team: 7 } });

  await edit();
  await dialog.getByRole('combobox', { name: 'Tier' }).selectOption('1');
  await field(dialog, 'Owner’s email').fill('Bo');
  await expect(text(dialog, 'Nobody is told until this is one email address.')).toBeVisible();
  await field(dialog, 'Owner’s email').fill('bo@example.com');
  await expectAccessible(page);
  await button(dialog, 'Save').click();
  await expect(rows(page)).toHaveText([/AlderTier 1.*bo@example.com/]);
  expect(await stored()).toMatchObject({ tier: 1, owner: 'bo@example.com' });
});
