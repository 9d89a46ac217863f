import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Navigate, useParams, useSearchParams } from 'react-router';
import type { Article } from '#shared/api/articles.ts';
import { listAddress } from '#shared/articles/addresses.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { linkToList } from '#web/lib/list-title.ts';
import { Page } from '#web/ui/page.tsx';
import { Loaded } from '#web/ui/states.tsx';
import { ArticleForm } from './article-form.tsx';
import { noticeIfUnlisted } from './notices.ts';
import { type Opening, useCreateOpening } from './opening.ts';
import { SaveError } from './save-error.tsx';
import { isOfList, UnsavedOffers } from './unsaved-offers.tsx';
import { useWriting } from './use-writing.ts';

/** Reads what `writeAboutAddress` wrote. */
function filledInBy(parameters: URLSearchParams): Partial<Article> {
  const title = parameters.get('title') ?? '';
  const url = parameters.get('reference');
  return { title, references: url ? [{ title, url }] : [] };
}

function Creator({ kind, recovered }: Opening & { kind: ArticleKind }): ReactNode {
  const { subSection } = useParams();
  const [parameters] = useSearchParams();
  const writing = useWriting({
    kind,
    subSection,
    recovered,
    filledIn: filledInBy(parameters),
    onSaved: (article) => noticeIfUnlisted(kind, article),
  });
  const { save, values, uploads } = writing;
  const busy = save.isPending || save.isSuccess;
  const cannotSave = busy || uploads.running.length > 0;

  return (
    <>
      <UnsavedOffers
        belongsHere={(text) =>
          text.id !== writing.id && text.articleId === null && isOfList(text, kind, subSection)
        }
      />
      <ArticleForm
        writing={writing}
        busy={busy}
        done={save.isSuccess}
        onSubmit={(button) => save.mutate({ values: { ...values, draft: button !== 'publish' } })}
        error={<SaveError writing={writing} message={`Failed to create ${kind.noun.toLowerCase()}.`} />}
        buttons={
          <>
            {/* First, so that a stray Enter saves a draft and publishes nothing. */}
            <Button type="submit" value="draft" variant="default" disabled={cannotSave}>
              Save (Draft)
            </Button>
            <Button type="submit" value="publish" disabled={cannotSave}>
              Create (Publish)
            </Button>
          </>
        }
      />
      {/* After the form, whose effect lifts the warning about leaving. */}
      {save.isSuccess && <Navigate to={listAddress(kind, subSection)} />}
    </>
  );
}

export function CreatePage({ kind }: { kind: ArticleKind }): ReactNode {
  const { subSection } = useParams();
  const opening = useCreateOpening(kind);

  return (
    <Page title={`Create ${kind.noun}`} back={linkToList(kind, subSection)}>
      <Loaded
        query={opening}
        loading="Loading your unsaved text..."
        failed="Failed to load your unsaved text."
      >
        {({ recovered }) => (
          <Creator key={`${subSection} ${recovered?.id}`} kind={kind} recovered={recovered} />
        )}
      </Loaded>
    </Page>
  );
}
