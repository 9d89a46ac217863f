import { actorsFile } from '#server/sources/fixtures/reference-files.ts';
import { expect, test } from './support/test.ts';

// Reference data outlives a test, so this one has a server to itself.
test.use({ ownServer: {} });

test('a search for a name that two actors share finds both, and says so', async ({ page, api }) => {
  const file = actorsFile('threat-actor', {
    'Slate Heron': ['Marsh Wader'],
    'Static Choir': ['Marsh Wader'],
  });
  const source = await api.call('POST', '/api/sources', { name: 'Actors', kind: 'galaxy', url: null });
  await api.call('POST', `/api/sources/${source.id}/upload`, Buffer.from(file));
  for (const title of ['Slate Heron', 'Static Choir']) await api.create('threatActorArticles', { title });

  await page.goto('/search?q=marsh wader');
  const further = page.getByRole('region', { name: 'Further Results' });
  await expect(further).toContainText('Different actors go by this name: Slate Heron, Static Choir.');
  await expect(further.getByRole('link')).toHaveText(['Static Choir', 'Slate Heron']);
});
