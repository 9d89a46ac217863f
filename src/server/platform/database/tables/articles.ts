import type { Generated } from 'kysely';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import type { Tlp } from '#shared/tlp.ts';

export interface ArticleTables {
  /** `data` is the document. The other columns repeat what lists filter and sort by. */
  articles: {
    seq: Generated<number>;
    collection: ArticleCollection;
    id: string;
    subSection: string;
    draft: number;
    tlp: Tlp;
    createdAt: string;
    deletedAt: string | null;
    data: string;
  };
  article_tags: { articleSeq: number; tag: string };
  article_revisions: { articleSeq: number; version: number; savedBy: string; savedAt: string; data: string };
  /** The long values that an article's revisions refer to. */
  revision_texts: { articleSeq: number; digest: string; json: string };
  unsaved_texts: { userId: string; id: string; articleSeq: number | null; savedAt: string; data: string };
  attachments: {
    id: string;
    /** Null until an article that lists it is saved. */
    articleSeq: number | null;
    uploadedBy: string;
    uploadedAt: string;
    name: string;
    type: string;
    content: Buffer;
  };
  /** What search filters and ranks by, for live articles only. It is narrow, so ranking thousands reads few pages. */
  article_heads: {
    seq: number;
    collection: ArticleCollection;
    draft: number;
    tlp: Tlp;
    createdAt: string;
    title: string;
  };
  article_search: { seq: number; text: string; grams: string | null };
  /** `key` is the type and the value, the same for every spelling. */
  mentions: { articleSeq: number; key: string };
  mention_scans: {
    articleSeq: number;
    /** The version of the actor names that the article was last scanned with. */
    namesVersion: string;
    /** The actor that a threat-actor article is about. */
    actorName: string | null;
  };
}
