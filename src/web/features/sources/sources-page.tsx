import { Button } from '@mantine/core';
import { IconDownload, IconFileImport, IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { SourceDetails } from '#shared/api/sources.ts';
import { api } from '#web/lib/api.ts';
import { usePortal } from '#web/lib/use-portal.ts';
import { Card } from '#web/ui/card.tsx';
import { Page } from '#web/ui/page.tsx';
import { Empty, Loaded } from '#web/ui/states.tsx';
import { useSourceList } from './queries.ts';
import { RetentionCard } from './retention-card.tsx';
import { SourceList } from './source-list.tsx';
import { needsAttention } from './states.ts';
import { counted } from './wording.ts';

function summaryOf(sources: SourceDetails[] = []): string {
  if (sources.length === 0) return 'Where the feeds and the map get their items.';
  const troubled = sources.filter(needsAttention).length;
  const total = counted(sources.length, 'source');
  if (troubled === 0) return `${total}, and none needs attention.`;
  return `${troubled} of ${total} ${troubled === 1 ? 'needs' : 'need'} attention.`;
}

function NoSources(): ReactNode {
  const isOffline = usePortal().data?.offline;
  return (
    <Empty message="There are no sources yet.">
      <p>
        {isOffline
          ? 'This portal runs offline. Add a source on an allowed host, or one that you feed by uploads.'
          : 'Add one, or import the OPML file of a feed reader.'}
      </p>
    </Empty>
  );
}

export function SourcesPage(): ReactNode {
  const sources = useSourceList();
  const actions = (
    <>
      <Button
        component={Link}
        to="import"
        variant="default"
        leftSection={<IconFileImport size={16} aria-hidden />}
      >
        Import OPML
      </Button>
      <Button
        component="a"
        href={api.opmlAddress()}
        download
        variant="default"
        leftSection={<IconDownload size={16} aria-hidden />}
      >
        Export OPML
      </Button>
      <Button component={Link} to="add" leftSection={<IconPlus size={16} aria-hidden />}>
        Add source
      </Button>
    </>
  );

  return (
    <Page title="Sources" subtitle={summaryOf(sources.data)} actions={actions}>
      <Card>
        <Loaded query={sources} loading="Loading sources..." failed="Failed to load sources.">
          {(items) => (items.length > 0 ? <SourceList sources={items} /> : <NoSources />)}
        </Loaded>
      </Card>
      <RetentionCard />
    </Page>
  );
}
