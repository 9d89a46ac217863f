import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { NewSourceRequest, SourceKindInfo } from '#shared/api/sources.ts';
import { api } from '#web/lib/api.ts';
import { Page } from '#web/ui/page.tsx';
import { Loaded } from '#web/ui/states.tsx';
import { BACK_TO_SOURCES, SOURCES_ADDRESS, sourceAddress } from './addresses.ts';
import { usualValues } from './form-values.ts';
import { useKinds, useRereadSources } from './queries.ts';
import { SourceForm } from './source-form.tsx';
import { useStartRun } from './use-run.ts';

function AddForm({ kinds }: { kinds: SourceKindInfo[] }): ReactNode {
  const navigate = useNavigate();
  const reread = useRereadSources();
  const startRun = useStartRun();
  const newsFeed = kinds.find(({ kind }) => kind === 'rss');

  async function add(request: NewSourceRequest): Promise<void> {
    const source = await api.addSource(request);
    if (source.url) startRun({ source });
    await reread();
    await navigate(sourceAddress(source.id), { replace: true });
  }

  return (
    newsFeed && (
      <SourceForm
        initial={usualValues(newsFeed)}
        kinds={kinds}
        action="Add"
        cancelTo={SOURCES_ADDRESS}
        onSave={add}
      />
    )
  );
}

export function AddPage(): ReactNode {
  const kinds = useKinds();
  return (
    <Page
      title="Add Source"
      subtitle="It is collected as soon as it is added, unless it is fed by uploads."
      back={BACK_TO_SOURCES}
    >
      <Loaded query={kinds} loading="Loading the form..." failed="Failed to load the kinds of source.">
        {(items) => <AddForm kinds={items} />}
      </Loaded>
    </Page>
  );
}
