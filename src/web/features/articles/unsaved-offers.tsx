import { Button } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { UnsavedText } from '#shared/api/articles.ts';
import { textAt } from '#shared/articles/field-paths.ts';
import { ARTICLE_KINDS, type ArticleKind } from '#shared/articles/kinds.ts';
import { cut } from '#shared/text.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { api } from '#web/lib/api.ts';
import {
  keepUnsavedText,
  readUnsavedTexts,
  recoveryAddress,
  sendUnsavedTexts,
} from '#web/lib/unsaved-texts.ts';
import { showNotice } from '#web/ui/notice.tsx';
import classes from './article-form.module.css';

const EXCERPT_LENGTH = 60;

function summaryOf({ collection, changes, articleId, savedAt }: UnsavedText): string {
  const words = ARTICLE_KINDS[collection].fields
    .map(({ path }) => textAt(changes, path).trim())
    .find(Boolean);
  const summary = `${articleId === null ? 'Unsaved text' : 'Unsaved changes'} from ${writtenUtc(savedAt)}`;
  return words ? `${summary}: “${cut(words, EXCERPT_LENGTH)}”` : summary;
}

interface UnsavedOffersProps {
  belongsHere: (text: UnsavedText) => boolean;
  /** Recovers into a new article, for texts whose own is gone. */
  asNew?: boolean;
}

/** Offers back what the user typed and never saved. */
export function UnsavedOffers({ belongsHere, asNew }: UnsavedOffersProps): ReactNode {
  const texts = useQuery({ queryKey: ['unsaved'], queryFn: readUnsavedTexts, gcTime: 0 });

  async function putBack(text: UnsavedText): Promise<void> {
    keepUnsavedText(text);
    await sendUnsavedTexts();
    await texts.refetch();
  }

  const discard = useMutation({
    mutationFn: (text: UnsavedText) => api.discardUnsavedText(text.id),
    onSuccess: (_, text) => {
      showNotice({ message: 'Unsaved text discarded.', action: { label: 'Undo', run: () => putBack(text) } });
      return texts.refetch();
    },
    onError: (error) => showNotice({ failed: true, message: `It was not discarded. ${error.message}` }),
  });

  const offered = texts.data?.filter(belongsHere) ?? [];
  if (offered.length === 0) return null;
  return (
    <ul className={classes.offers} aria-label="Unsaved text">
      {offered.map((text) => (
        <li key={text.id}>
          <span>{summaryOf(text)}</span>
          <Button
            component={Link}
            to={recoveryAddress(asNew ? { ...text, articleId: null } : text)}
            size="xs"
          >
            {asNew ? 'Recover as a new article' : 'Recover'}
          </Button>
          <Button variant="default" size="xs" onClick={() => discard.mutate(text)}>
            Discard
          </Button>
        </li>
      ))}
    </ul>
  );
}

export function isOfList(text: UnsavedText, kind: ArticleKind, subSection = ''): boolean {
  return text.collection === kind.collection && text.subSection === subSection;
}
