import type { Articles } from './features/articles/index.ts';
import { claimAttachments } from './features/attachments/index.ts';
import { scanSavedArticle } from './features/mentions/index.ts';
import type { Platform } from './platform/platform.ts';

export type Portal = Platform & Articles;

/** Where a later feature follows an earlier one, which must not import it. The server and commands both use it. */
export function withReactions(platform: Platform): Portal {
  return {
    ...platform,
    async onArticleSaved(trx, saved) {
      await claimAttachments(trx, saved);
      await scanSavedArticle(platform.db, trx, saved);
    },
  };
}
