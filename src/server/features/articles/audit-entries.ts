import { audit } from '#server/platform/audit.ts';
import type { Db } from '#server/platform/database/engine.ts';
import { changedPaths } from '#server/platform/edits/merge.ts';
import type { SavedArticle } from '#server/platform/portal.ts';
import type { Article } from '#shared/api/articles.ts';
import type { AuditEntry } from '#shared/api/audit.ts';
import { ARTICLE_KINDS, type ArticleKind, COMMON_LABELS } from '#shared/articles/kinds.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import { contentOf, MERGE_RULES } from './versions.ts';

/*
 * The audit record can't be changed, and purged text must really be gone. So no entry holds anything that was
 * written in an article: its title is added when the entry is read.
 */

interface Action {
  /** 'Deleted' gives the action 'Deleted an advisory'. */
  verb: string;
  area?: AuditEntry['area'];
  details?: string[];
}

/** `before` is the version that a save replaced. */
export function auditArticle(
  trx: Db,
  { seq, collection, article }: SavedArticle,
  { verb, area = 'article', details = [] }: Action,
  before: Article = article,
): Promise<void> {
  const kind = ARTICLE_KINDS[collection];
  const noun = kind.noun.toLowerCase();
  const shift = (show: (version: Article) => string): string =>
    [...new Set([show(before), show(article)])].join(' → ');
  const changed = changedLabels(kind, before, article);
  const target = [
    ...details,
    ...(changed.length > 0 ? [`Changed: ${changed.join(', ')}`] : []),
    `Status: ${shift(({ draft }) => (draft ? 'draft' : 'published'))}`,
    `Marking: ${shift(({ tlp = DEFAULT_TLP }) => `TLP:${tlp}`)}`,
    `version ${article.version} of ${collection}/${article.id}`,
  ].join('; ');
  const action = `${verb} ${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`;
  return audit(trx, { area, action, target, articleSeq: seq });
}

/** The name of an unknown field was chosen by its writer, so it is left out like the rest of the article's text. */
function changedLabels(kind: ArticleKind, before: Article, after: Article): string[] {
  const labels = changedPaths(contentOf(before), contentOf(after), MERGE_RULES)
    .filter((path) => path !== 'draft' && path !== 'tlp')
    .map((path) => kind.fields.find((field) => field.path === path)?.label ?? COMMON_LABELS.get(path));
  return [...new Set(labels.map((label) => label ?? 'other fields'))];
}
