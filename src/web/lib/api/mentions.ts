import type { MentionsReply } from '#shared/api/mentions.ts';
import type { ArticleCollection } from '#shared/articles/kinds.ts';
import { documentPath, request } from './request.ts';

export const mentionsApi = {
  mentions: (collection: ArticleCollection, id: string): Promise<MentionsReply> =>
    request('GET', `${documentPath(collection, id)}/mentions`),
};
