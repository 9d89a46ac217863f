import { v5 as uuidV5 } from 'uuid';
import type { Article } from '#shared/api/articles.ts';
import type { Mention } from '#shared/api/mentions.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { isDoubtful, leftOutNote } from '#shared/indicators/reading.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import { fieldsMarkdown, titleOf } from './markdown.ts';
import {
  externalReference,
  mentionContent,
  type StixContent,
  type StixObject,
  tlpMarking,
  unlessEmpty,
} from './stix-objects.ts';

/** STIX reserves its own UUID namespace for observables, so this one is ours. Changing it changes every exported id. */
const NAMESPACE = '7c1f0b5e-63d4-4a8e-9b27-5fd0a4c2e916';

/** The identity is the same object in every bundle, so its dates can't follow an article's. */
const IDENTITY_CREATED = '2025-01-01T00:00:00.000Z';

/** Each object carries the article's marking and dates, so its id is derived from the article. Edits don't change ids. */
export function stixBundle(
  kind: ArticleKind,
  article: Article,
  mentions: Mention[],
  publisher: string,
): StixObject {
  const { createdAt: created, updatedAt, references = [] } = article;
  // An imported article may bring a creation date that is later than its last edit here.
  const modified = new Date(Math.max(Date.parse(created), Date.parse(updatedAt))).toISOString();
  const origin = [kind.collection, article.id, created];
  const marking = tlpMarking(article.tlp ?? DEFAULT_TLP);
  const identity = identityOf(publisher);

  function objectOf({ type, ...content }: StixContent, key: string): StixObject {
    return {
      type,
      spec_version: '2.1',
      id: stixId(type, [...origin, key]),
      created,
      modified,
      created_by_ref: identity.id,
      object_marking_refs: [marking.id],
      ...content,
    };
  }

  const certain = mentions.filter((mention) => !isDoubtful(mention));
  const leftOut = mentions.length - certain.length;
  const remark = leftOut > 0 ? `\n\n## Indicators\n\n${leftOutNote(leftOut)}` : '';
  const mentioned = certain.map((mention) => objectOf(mentionContent(mention, created), mention.value));
  const report = {
    type: 'report',
    name: titleOf(article),
    description: (fieldsMarkdown(kind, article) + remark).trimStart() || undefined,
    report_types: [kind.collection === 'threatActorArticles' ? 'threat-actor' : 'threat-report'],
    published: created,
    labels: unlessEmpty([...article.tags, ...(article.draft ? ['draft'] : [])]),
    external_references: unlessEmpty(
      references.filter(({ title, url }) => title || url).map(externalReference),
    ),
    // A report must refer to something.
    object_refs: (unlessEmpty(mentioned) ?? [identity]).map(({ id }) => id),
  };
  const objects = [marking, identity, objectOf(report, ''), ...mentioned];
  return { type: 'bundle', id: stixId('bundle', origin), objects };
}

function identityOf(name: string): StixObject {
  return {
    type: 'identity',
    spec_version: '2.1',
    id: stixId('identity', [name]),
    created: IDENTITY_CREATED,
    modified: IDENTITY_CREATED,
    name,
    identity_class: 'system',
  };
}

function stixId(type: string, parts: string[]): string {
  return `${type}--${uuidV5(JSON.stringify([type, ...parts]), NAMESPACE)}`;
}
