import { expect, test } from 'vitest';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { changesBetween, documentOf, valuesOf } from './form-values.ts';

const { geoArticles, threatActorArticles } = ARTICLE_KINDS;

test('a new threat actor takes its type from the subsection', () => {
  const values = valuesOf(threatActorArticles, { subSection: 'state-alligned' });
  expect(documentOf(values)).toMatchObject({ title: '', threatActorType: 'State Alligned', tags: [] });
});

test('an edit sends the changed section alone, and reordered tags are no change', () => {
  const before = valuesOf(geoArticles, {
    title: 'Ports',
    body: { legal: 'Old', social: 'Calm' },
    tags: ['Law Sector', 'Financial Sector'],
    draft: false,
  });
  const after = { ...before, texts: { ...before.texts, 'body.legal': '' }, tags: before.tags.toReversed() };
  expect(changesBetween(before, after)).toEqual({ body: { legal: '' } });
});
