import { expect, test } from 'vitest';
import { withDelivery } from '#server/testing/delivery.ts';

test('mail, chat and STIX take a new name without a restart', async () => {
  const { admin, mail, mailbox, addHook, raise, deliver } = await withDelivery();
  const hook = await addHook('slack');
  await admin.patch('/api/settings', { productName: 'Night Desk' });

  await mail?.send({ to: 'reader@example.com', subject: 'Hello', text: 'Hello' });
  expect(mailbox.mails[0]?.from?.name).toBe('Night Desk');

  await raise('Acme');
  await deliver();
  expect(hook.posts[0]?.body).toContain('Night Desk');

  const articles = '/api/collections/advisoryArticles';
  const { id } = (await admin.post(articles, { title: 'Invented' })).body;
  expect(JSON.stringify((await admin.get(`${articles}/${id}/export?format=stix`)).body)).toContain(
    'Night Desk',
  );
});
