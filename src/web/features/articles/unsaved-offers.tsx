import { useQuery, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate, useSearchParams } from 'react-router';
import type { UnsavedText } from '#shared/api/articles.ts';
import { ARTICLE_KINDS, type ArticleKind } from '#shared/articles/kinds.ts';
import { snippet } from '#shared/articles/plain-text.ts';
import { textAt } from '#shared/fields.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { hasStatus } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { useRefreshArticles } from '#web/lib/articles.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import {
  discardNow,
  keepUnsavedText,
  RECOVER_PARAMETER,
  readUnsavedTexts,
  recoveryAddress,
} from '#web/lib/unsaved-texts.ts';
import { ActionButton, BusyButton, LinkButton } from '#web/ui/buttons.tsx';
import { noticeFailure, showNotice } from '#web/ui/notice.tsx';
import classes from './article-form.module.css';
import { isInMenu } from './filing.tsx';

const EXCERPT_LENGTH = 60;
/** Under 'articles', because a deletion or its undoing changes what is offered. */
const QUERY_KEY = ['articles', 'unsaved'];

function hasLostArticle({ articleIs }: UnsavedText): boolean {
  return articleIs === 'deleted' || articleIs === 'purged';
}

function summaryOf(text: UnsavedText): string {
  const { collection, changes, articleId, savedAt } = text;
  const words = ARTICLE_KINDS[collection].fields
    .map(({ path }) => snippet(textAt(changes, path), EXCERPT_LENGTH))
    .find(Boolean);
  const what = articleId === null ? 'Unsaved text' : 'Unsaved changes';
  const summary = `${what}${hasLostArticle(text) ? ' to a deleted article,' : ''} from ${writtenUtc(savedAt)}`;
  return words ? `${summary}: “${words}”` : summary;
}

function Offer({ text }: { text: UnsavedText }): ReactNode {
  const queryClient = useQueryClient();
  const refreshArticles = useRefreshArticles();
  const navigate = useNavigate();
  const { collection, articleId, articleIs } = text;
  const isAtItsAddress = useSearchParams()[0].get(RECOVER_PARAMETER) === text.id;

  function putBack(discarded: UnsavedText): Promise<void> {
    keepUnsavedText(discarded);
    return refreshArticles();
  }

  const discard = useAction({
    send: async () => {
      // Read again for Undo: another tab or device may have added to it.
      const latest = (await readUnsavedTexts()).find(({ id }) => id === text.id);
      await discardNow(text.id);
      return latest ?? text;
    },
    onSuccess: (discarded) => {
      showNotice({
        message: 'Unsaved text discarded.',
        action: { label: 'Undo', run: () => putBack(discarded) },
      });
      return queryClient.invalidateQueries({ queryKey: QUERY_KEY });
    },
    onError: noticeFailure('It was not discarded.'),
  });
  const restore = useAction({
    send: (id: string) => api.undeleteArticle(collection, id),
    onSuccess: async () => {
      if (isAtItsAddress)
        await queryClient.resetQueries({ predicate: ({ state }) => hasStatus(state.error, 404) });
      else await navigate(recoveryAddress(text));
      await refreshArticles();
    },
    onError: (error) => {
      const reason = hasStatus(error, 404) ? 'It is gone for good, but your text is not.' : error.message;
      showNotice({ failed: true, message: `Failed to restore the article. ${reason}` });
      return refreshArticles();
    },
  });

  return (
    <li>
      <span>{summaryOf(text)}</span>
      {articleIs === 'deleted' && articleId !== null && (
        <BusyButton size="xs" busy={restore.isPending} onClick={() => restore.mutate(articleId)}>
          Restore the article with my text
        </BusyButton>
      )}
      <LinkButton
        to={recoveryAddress(hasLostArticle(text) ? { ...text, articleId: null } : text)}
        variant={articleIs === 'deleted' ? 'default' : undefined}
        size="xs"
      >
        {hasLostArticle(text) ? 'Recover as a new article' : 'Recover'}
      </LinkButton>
      <ActionButton variant="default" size="xs" action={discard}>
        Discard
      </ActionButton>
    </li>
  );
}

/** Offers to recover text that the user typed but did not save. */
export function UnsavedOffers({ belongsHere }: { belongsHere: (text: UnsavedText) => boolean }): ReactNode {
  const texts = useQuery({ queryKey: QUERY_KEY, queryFn: readUnsavedTexts, gcTime: 0 });
  const offered = texts.data?.filter(belongsHere) ?? [];
  if (offered.length === 0) return null;
  return (
    <ul className={classes.offers} aria-label="Unsaved text">
      {offered.map((text) => (
        <Offer key={text.id} text={text} />
      ))}
    </ul>
  );
}

/** A text from outside the menu's sections is offered on every list of its kind. */
export function isOfList(text: UnsavedText, kind: ArticleKind, subSection = ''): boolean {
  return (
    text.collection === kind.collection &&
    (text.subSection === subSection || !isInMenu(kind, text.subSection))
  );
}
