export { addAttachmentRoutes } from './attachment-routes.ts';
export { readAttachment, removeUnclaimedAttachments } from './attachments.ts';
export { auditArticle } from './audit-entries.ts';
export { articleCollection } from './collection.ts';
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
export { purgeDeletedArticles } from './trash.ts';
export { upsertArticles } from './upsert.ts';
export { searchableOf } from './versions.ts';
export { articleSearchPass } from './write.ts';
