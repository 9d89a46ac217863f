import type { Db } from '../engine.ts';
import { ownedBy, required } from './columns.ts';

export async function createIssuedArticles(db: Db): Promise<void> {
  await db.schema
    .createTable('brief_issue_articles')
    .addColumn('number', 'integer', ownedBy('brief_issues.number'))
    .addColumn('articleSeq', 'integer', ownedBy('articles.seq'))
    .addColumn('frozen', 'text', required)
    .addPrimaryKeyConstraint('brief_issue_articles_key', ['articleSeq', 'number'])
    .execute();
}
