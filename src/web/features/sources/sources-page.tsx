import { Group, TextInput } from '@mantine/core';
import { IconFileImport, IconPlus, IconSearch } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { SourceDetails } from '#shared/api/sources.ts';
import { textFilter } from '#shared/text-filter.ts';
import { useAddressState, usePaging } from '#web/lib/address.ts';
import { api } from '#web/lib/api.ts';
import { counted, formatCount } from '#web/lib/format.ts';
import { usePortal } from '#web/lib/session.ts';
import { DownloadButton, LinkButton } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { Choice } from '#web/ui/choices.tsx';
import { type Column, PagedTable } from '#web/ui/data-table.tsx';
import { Page } from '#web/ui/page.tsx';
import { Empty, Loaded } from '#web/ui/states.tsx';
import { COLLECTION_LABELS, sourceAddress, useKindLabel, useSourceList } from './queries.tsx';
import { RetentionCard } from './retention-card.tsx';
import { RunButton, UploadButton } from './runs.tsx';
import {
  byUrgency,
  explainState,
  LastSuccess,
  NextRun,
  Note,
  needsAttention,
  SourceState,
  STATES,
} from './source-state.tsx';
import classes from './sources.module.css';

function SourceCell({ source }: { source: SourceDetails }): ReactNode {
  const kind = useKindLabel(source.kind);
  return (
    <>
      <Link to={sourceAddress(source.id)} className={classes.name} dir="auto">
        {source.name}
      </Link>
      <Note>
        {COLLECTION_LABELS[source.collection]} · {kind}
      </Note>
      {needsAttention(source) && <Note tone={STATES[source.state].tone}>{explainState(source)}</Note>}
      <Note tone="warning">{source.warning}</Note>
    </>
  );
}

const COLUMNS: Column<SourceDetails>[] = [
  { heading: 'Source', look: 'title', cell: (source) => <SourceCell source={source} /> },
  { heading: 'State', width: '8rem', cell: (source) => <SourceState source={source} /> },
  {
    heading: 'Last success',
    width: '8.75rem',
    look: 'figure',
    cell: (source) => <LastSuccess source={source} />,
  },
  { heading: 'Next run', width: '8.25rem', look: 'figure', cell: (source) => <NextRun source={source} /> },
  {
    heading: 'Collect',
    width: '8.5rem',
    look: 'action',
    cell: (source) =>
      source.url ? <RunButton source={source} inRow /> : <UploadButton source={source} inRow />,
  },
];

const ROWS_PER_PAGE = 50;

interface View {
  value: string;
  label: string;
  includes: (source: SourceDetails) => boolean;
}

const ALL: View = { value: '', label: 'All', includes: () => true };
const VIEWS: View[] = [
  ALL,
  { value: 'attention', label: 'Need attention', includes: needsAttention },
  { value: 'paused', label: 'Paused', includes: (source) => source.paused },
];

function SourceList({ sources }: { sources: SourceDetails[] }): ReactNode {
  const [parameters, change] = useAddressState();
  const paging = usePaging(ROWS_PER_PAGE);
  const text = parameters.get('find') ?? '';
  const view = VIEWS.find(({ value }) => value === parameters.get('show')) ?? ALL;
  const hasText = textFilter(text);
  const shown = sources
    .filter(view.includes)
    .filter(({ name, url, kind, collection }) => hasText([name, url, kind, COLLECTION_LABELS[collection]]))
    .sort(byUrgency);
  const { offset, limit } = paging.range;

  return (
    <>
      <Group justify="space-between" gap="xs" px="md" py={8}>
        <Group role="radiogroup" aria-label="Show" gap="0 1.25rem">
          {VIEWS.map(({ value, label, includes }) => (
            <Choice
              key={value}
              type="radio"
              name="show"
              label={`${label} (${formatCount(sources.filter(includes).length)})`}
              checked={value === view.value}
              onChange={() => change({ show: value, page: undefined })}
            />
          ))}
        </Group>
        <TextInput
          type="search"
          size="xs"
          w={{ base: '100%', xs: 240 }}
          aria-label="Find a source"
          placeholder="Find a source"
          leftSection={<IconSearch size={14} aria-hidden />}
          value={text}
          onChange={({ target }) => change({ find: target.value, page: undefined })}
        />
      </Group>
      <PagedTable
        label="Sources"
        columns={COLUMNS}
        items={shown.slice(offset, offset + limit)}
        paging={paging}
        total={shown.length}
        empty={<Empty message="No source matches." />}
      />
    </>
  );
}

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
      <LinkButton to="import" variant="default" icon={IconFileImport}>
        Import OPML
      </LinkButton>
      <DownloadButton href={api.opmlAddress()}>Export OPML</DownloadButton>
      <LinkButton to="add" icon={IconPlus}>
        Add source
      </LinkButton>
    </>
  );

  return (
    <Page title="Sources" subtitle={summaryOf(sources.data)} actions={actions}>
      <Card>
        <Loaded query={sources} what="sources">
          {(items) => (items.length > 0 ? <SourceList sources={items} /> : <NoSources />)}
        </Loaded>
      </Card>
      <RetentionCard />
    </Page>
  );
}
