import { expect, test } from 'vitest';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { changesBetween, valuesOf, withChanges } from './form-values.ts';

const { geoArticles, threatActorArticles } = ARTICLE_KINDS;

test('a new threat actor takes its type from the subsection', () => {
  const values = valuesOf(threatActorArticles, { subSection: 'state-alligned' });
  expect(values).toMatchObject({ title: '', threatActorType: 'State Alligned', tags: [] });
});

test('the changes are the edited section alone, and give the edit back', () => {
  const before = valuesOf(geoArticles, { title: 'Ports', body: { legal: 'Old', social: 'Calm' } });
  const after = { ...before, 'body.legal': '' };
  const changes = changesBetween(before, { ...after, references: [{ title: ' ', url: '' }] });
  expect(changes).toEqual({ body: { legal: '' } });
  expect(withChanges(geoArticles, before, changes)).toEqual(after);
});
