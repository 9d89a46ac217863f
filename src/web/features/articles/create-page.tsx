import type { ReactNode } from 'react';
import { Navigate, useParams, useSearchParams } from 'react-router';
import type { Article } from '#shared/api/articles.ts';
import { listAddress } from '#shared/articles/addresses.ts';
import type { ArticleKind } from '#shared/articles/kinds.ts';
import { titleCase } from '#shared/text.ts';
import { linkToList } from '#web/lib/list-title.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { Page } from '#web/ui/page.tsx';
import { Loaded } from '#web/ui/states.tsx';
import { ArticleForm } from './article-form.tsx';
import { noticeIfUnlisted } from './notices.ts';
import { type Opening, useCreateOpening } from './opening.ts';
import { isInMenu, nearestInMenu } from './sections.tsx';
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
  const choosesSection = !isInMenu(kind, subSection);
  const writing = useWriting({
    kind,
    recovered,
    blank: {
      ...filledInBy(parameters),
      subSection: choosesSection ? nearestInMenu(kind, subSection) : subSection,
    },
    onSaved: (article) => noticeIfUnlisted(kind, article),
  });
  const { values, uploads } = writing;
  const busy = writing.isPending || writing.isSuccess;
  const isUploading = uploads.running.length > 0;
  const savingDraft = busy && values.draft;
  const publishing = busy && !values.draft;

  function submit(button: string | undefined): void {
    writing.change({ draft: button !== 'publish' });
    writing.mutate();
  }

  return (
    <>
      <UnsavedOffers
        belongsHere={(text) =>
          ![writing.id, recovered?.id].includes(text.id) &&
          (text.articleId === null || text.articleIs === 'created') &&
          isOfList(text, kind, subSection)
        }
      />
      <ArticleForm
        writing={writing}
        choosesSection={choosesSection}
        busy={busy}
        done={writing.isSuccess}
        onSubmit={submit}
        failure={`Failed to create ${kind.noun.toLowerCase()}.`}
        buttons={
          <>
            {/* First, so that a stray Enter saves a draft and publishes nothing. */}
            <BusyButton
              type="submit"
              value="draft"
              variant="default"
              busy={savingDraft}
              disabled={publishing || isUploading}
            >
              Save (Draft)
            </BusyButton>
            <BusyButton type="submit" value="publish" busy={publishing} disabled={savingDraft || isUploading}>
              Create (Publish)
            </BusyButton>
          </>
        }
      />
      {writing.data && <Navigate to={listAddress(kind, writing.data.subSection)} replace />}
    </>
  );
}

export function CreatePage({ kind }: { kind: ArticleKind }): ReactNode {
  const { subSection } = useParams();
  const opening = useCreateOpening(kind);

  return (
    <Page
      title={`Create ${kind.noun}`}
      subject={subSection && titleCase(subSection)}
      back={linkToList(kind, subSection)}
    >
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
