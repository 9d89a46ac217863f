import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { NewSourceRequest, SourceDetails } from '#shared/api/sources.ts';
import { api } from '#web/lib/api.ts';
import { Page } from '#web/ui/page.tsx';
import { sourceAddress } from './addresses.ts';
import { useRereadSources } from './queries.ts';
import { SourceForm } from './source-form.tsx';
import { useStartRun } from './use-run.ts';
import { WithSource } from './with-source.tsx';

function EditScreen({ source }: { source: SourceDetails }): ReactNode {
  const navigate = useNavigate();
  const reread = useRereadSources();
  const startRun = useStartRun();
  const address = sourceAddress(source.id);
  const initial = {
    ...source,
    url: source.url ?? '',
    uploadsOnly: source.url === null,
    intervalMinutes: String(source.intervalMinutes),
  };

  async function save({ name, url, intervalMinutes }: NewSourceRequest): Promise<void> {
    const changed = await api.changeSource(source.id, { name, url, intervalMinutes });
    if (url && url !== source.url && !changed.paused) startRun({ source: changed });
    await reread();
    await navigate(address, { replace: true });
  }

  return (
    <Page title="Edit Source" subject={source.name} back={{ label: `Back to ${source.name}`, to: address }}>
      <SourceForm initial={initial} action="Save" cancelTo={address} onSave={save} />
    </Page>
  );
}

export function EditPage(): ReactNode {
  return <WithSource>{(source) => <EditScreen key={source.id} source={source} />}</WithSource>;
}
