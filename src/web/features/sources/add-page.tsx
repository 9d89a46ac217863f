import type { ReactNode } from 'react';
import { Page } from '#web/ui/page.tsx';
import { Loaded } from '#web/ui/states.tsx';
import { BACK_TO_SOURCES } from './addresses.ts';
import { usualValues } from './form-values.ts';
import { useKinds } from './queries.ts';
import { SourceForm } from './source-form.tsx';

export function AddPage(): ReactNode {
  const kinds = useKinds();
  const newsFeed = kinds.data?.find(({ kind }) => kind === 'rss');
  return (
    <Page
      title="Add Source"
      subtitle="It is collected as soon as it is added, unless it is fed by uploads."
      back={BACK_TO_SOURCES}
    >
      <Loaded query={kinds} loading="Loading the form..." failed="Failed to load the kinds of source.">
        {(items) => newsFeed && <SourceForm initial={usualValues(newsFeed)} kinds={items} />}
      </Loaded>
    </Page>
  );
}
