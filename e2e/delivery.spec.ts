import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expectAccessible } from './support/accessibility.ts';
import { button, checkbox, field, radio, rows, text } from './support/screen.ts';
import { expect, test } from './support/test.ts';

test.use({ ownServer: {}, timezoneId: 'Europe/Lisbon' });

test('an admin sets up and tests a webhook', async ({ page }) => {
  let status = 200;
  const receiver = createServer((_request, response) =>
    response.writeHead(status).end('no_such_queue'),
  ).unref();
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  const { port } = receiver.address() as AddressInfo;

  await page.goto('/admin/channels');
  await button(page, 'Add channel').click();
  const dialog = page.getByRole('dialog');
  await radio(dialog, 'Webhook').check();
  await field(dialog, 'Name').fill('Ticket system');
  await field(dialog, 'Address').fill(`http://127.0.0.1:${port}/private-token`);
  await expect(text(dialog, 'Alerts arrive as their kind and level only.')).toBeVisible();
  await expectAccessible(page);
  await radio(dialog, 'AMBER').check();
  await checkbox(dialog, 'Keywords').uncheck();
  await radio(dialog, 'Severe').check();
  await expect(text(dialog, 'Alerts leave the portal in full.')).toBeVisible();
  await button(dialog, 'Save channel').click();
  await expect(dialog.getByText(/^whsec_/)).toBeVisible();
  await page.keyboard.press('Escape');
  await button(dialog, 'Done').click();
  await expect(button(page, 'Add channel')).toBeFocused();

  await expect(
    page.getByText('Sites, trips, suppliers, products, countries · severe and above'),
  ).toBeVisible();

  const log = rows(page.getByRole('table', { name: 'Delivery log' }));
  await button(page, 'Test Ticket system').click();
  await expect(log).toHaveText([/Ticket system.*Sent/]);
  status = 202;
  await button(page, 'Test Ticket system').click();
  await expect(text(page, 'The test was accepted. Check that it arrived.')).toBeVisible();
  status = 404;
  await button(page, 'Test Ticket system').click();
  await expect(log).toHaveText([/Failed.*no_such_queue/, /Accepted/, /Sent/]);
  receiver.close().closeAllConnections();
  await button(page, 'Test Ticket system').click();
  await expect(log).toHaveText([/Failed.*connection/, /Failed/, /Accepted/, /Sent/]);
  await expectAccessible(page);
});

test('someone chooses what comes by email', async ({ page }) => {
  await page.goto('/notifications');
  await expect(page.getByLabel('Time zone')).toHaveValue('Europe/Lisbon');
  await radio(page, 'In one daily summary').check();
  await checkbox(page, 'Law Sector').check();
  await checkbox(page, 'Products').uncheck();
  await page.getByRole('combobox', { name: 'In these countries' }).fill('japan');
  await page.getByRole('option', { name: 'Japan' }).click();
  await page.keyboard.press('Escape');
  await button(page, 'Save notifications').click();
  await expect(text(page, 'Notifications saved.')).toBeVisible();
  await page.reload();
  await expect(radio(page, 'In one daily summary')).toBeChecked();
  await expect(checkbox(page, 'Law Sector')).toBeChecked();
  await expect(checkbox(page, 'Products')).not.toBeChecked();
  await expect(text(page, 'Japan')).toBeVisible();
  await expectAccessible(page);
});

test('an admin says who is told when nobody acknowledges an incident', async ({ page, problems }) => {
  problems.allow(/status of 400/);
  await page.goto('/admin/channels');
  await button(page, 'Add chain').click();
  const dialog = page.getByRole('dialog');
  const step = (number: number) => dialog.getByRole('group', { name: `Step ${number}` });
  await field(dialog, 'Name').fill('Duty managers');
  await checkbox(dialog, 'Keywords').uncheck();
  await step(1).getByRole('combobox').selectOption({ index: 1 });
  await step(1).getByRole('spinbutton').fill('10');
  await button(dialog, 'Add step').click();
  await step(2).getByRole('combobox').selectOption({ index: 1 });
  await button(dialog, 'Save chain').click();
  await expect(step(2)).toContainText('is in the chain already');
  await expectAccessible(page);

  await button(dialog, 'Remove step 2').click();
  await button(dialog, 'Save chain').click();
  await expect(dialog).toBeHidden();
  const chains = rows(page.getByRole('table', { name: 'Escalation chains' }));
  await expect(chains).toHaveText([/Duty managers.*After 10 minutes.*sends no email/]);
  await expectAccessible(page);

  await button(page, 'Edit Duty managers').click();
  await radio(dialog, 'Extreme').check();
  await button(dialog, 'Save chain').click();
  await expect(chains).toHaveText([/extreme only/]);
  await expect(dialog).toBeHidden();

  await page.goto('/notifications');
  await expect(page.getByText(/you are a step in “Duty managers”/)).toBeVisible();

  await page.goto('/admin/channels');
  await button(page, 'Delete Duty managers').click();
  await button(dialog, 'Delete chain').click();
  await expect(page.getByText(/^Add a chain to say/)).toBeVisible();
});
