export { addAttachmentRoutes } from './attachments/routes.ts';
export { claimAttachments, readAttachment, removeUnclaimedAttachments } from './attachments/store.ts';
export { auditArticle } from './audit-entries.ts';
export { isReadable, withinCeiling } from './ceiling.ts';
export { articleCollection } from './collection.ts';
export { searchableOf } from './content.ts';
export { purgeDeletedArticles } from './deletion.ts';
export {
  type ArticleRows,
  articleContains,
  articlesIn,
  findArticle,
  readableArticles,
  readableAttachments,
  readableHeads,
  readableTexts,
  readableWithTrash,
} from './readable.ts';
export { addArticleRoutes } from './routes.ts';
export { createArticle } from './save.ts';
export { articleSearchPass } from './search-text-pass.ts';
export { findLive } from './store.ts';
export { upsertArticles } from './upsert.ts';
