export { addAttachmentRoutes } from './attachment-routes.ts';
export { readAttachment, removeUnclaimedAttachments } from './attachments.ts';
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
export { searchableOf } from './revisions.ts';
export { addArticleRoutes } from './routes.ts';
export { createArticle, upsertArticles } from './save.ts';
export { purgeDeletedArticles } from './trash.ts';
export { articleSearchPass, auditArticle, compactArticleIndex } from './write.ts';
