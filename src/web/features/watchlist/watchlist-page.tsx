import { Button, Group, Text } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';
import { Navigate, useParams } from 'react-router';
import type { Versioned } from '#shared/api/versions.ts';
import type { Watch } from '#shared/api/watches.ts';
import { titleCase } from '#shared/text.ts';
import { extraOf, ownerOf } from '#shared/watches/fields.ts';
import { WATCH_COLLECTIONS, WATCH_KINDS, type WatchCollection } from '#shared/watches/kinds.ts';
import { useAddressState, usePaging } from '#web/lib/address.ts';
import { api } from '#web/lib/api.ts';
import { DownloadButton, LinkButton } from '#web/ui/buttons.tsx';
import { Card } from '#web/ui/card.tsx';
import { type Column, LoadedTable } from '#web/ui/data-table.tsx';
import { TextFilter } from '#web/ui/filters.tsx';
import { Page } from '#web/ui/page.tsx';
import { Empty } from '#web/ui/states.tsx';
import { Tab, Tabs } from '#web/ui/tabs.tsx';
import { ImportButton } from './import-dialog.tsx';
import { ExtraList } from './other-columns.tsx';
import { NoEntryFilter } from './product-answer.tsx';
import { useWatchCount, useWatches } from './queries.ts';
import { useExclusions, WatchActions } from './watch-actions.tsx';
import { WatchForm } from './watch-form.tsx';
import { WATCH_SCREENS } from './watch-kinds.tsx';
import classes from './watchlist.module.css';

const ROWS_PER_PAGE = 25;
const OTHER_COLUMNS: Column<object> = {
  heading: 'Other columns',
  cell: (watch) => <ExtraList extra={extraOf(watch)} />,
};

const OWNER: Column<{ owner?: unknown }> = { heading: 'Owner', look: 'figure', cell: ownerOf };

function WatchList<Name extends WatchCollection>({ collection }: { collection: Name }): ReactNode {
  const { noun } = WATCH_KINDS[collection];
  const kind = WATCH_SCREENS[collection];
  const [parameters, change] = useAddressState();
  const q = parameters.get('q') ?? '';
  const paging = usePaging(ROWS_PER_PAGE);
  const isProducts = collection === 'products';
  const catalogueEntries = isProducts && parameters.get('catalogueEntries') === 'none' ? 'none' : undefined;
  const query = useWatches(collection, { q: q || undefined, catalogueEntries }, paging.range, kind.order);
  const exclusions = useExclusions(collection, query.data?.items);
  const [form, setForm] = useState<{ watch?: Versioned<Watch<Name>> } | null>(null);
  const addButton = useRef<HTMLButtonElement>(null);

  const actions: Column<Versioned<Watch<Name>>> = {
    heading: 'Actions',
    width: kind.page ? '13.5rem' : '10rem',
    look: 'actions',
    cell: (watch) => (
      <WatchActions
        collection={collection}
        watch={watch}
        exclusions={exclusions.filter(({ watchId }) => watchId === watch.id)}
        onEdit={() => setForm({ watch })}
        onDeleted={() => addButton.current?.focus()}
      />
    ),
  };
  const hasOther = query.data?.items.some((watch) => Object.keys(extraOf(watch)).length > 0);
  const hasOwner = query.data?.items.some(ownerOf);
  const empty =
    q || catalogueEntries ? (
      <Empty message={q ? `No ${collection} match “${q}”.` : 'Every product matches an entry.'} />
    ) : (
      <Empty message={`No ${collection} are watched yet.`}>
        <Text fz={13} maw="34rem">
          Add one, or import a CSV, TSV or XLSX file that has {kind.spreadsheet}.
        </Text>
      </Empty>
    );

  return (
    <>
      <div className={classes.toolbar}>
        <Group flex="0 1 22rem">
          <TextFilter text={q} onChange={(text) => change({ q: text, page: undefined })} />
        </Group>
        <Group gap={8}>
          {collection === 'trips' && (
            <LinkButton size="xs" variant="default" to="/trip-briefs">
              Issued briefs
            </LinkButton>
          )}
          <DownloadButton size="xs" href={api.watchExportAddress(collection)}>
            Export CSV
          </DownloadButton>
          <ImportButton collection={collection} />
          <Button
            ref={addButton}
            size="xs"
            leftSection={<IconPlus size={14} aria-hidden />}
            onClick={() => setForm({})}
          >
            Add {noun}
          </Button>
        </Group>
        <p>{kind.purpose}</p>
        {isProducts && (
          <NoEntryFilter
            isOn={catalogueEntries !== undefined}
            onChange={(isOn) => change({ catalogueEntries: isOn ? 'none' : undefined, page: undefined })}
          />
        )}
      </div>
      <LoadedTable
        query={query}
        what={collection}
        label={titleCase(collection)}
        columns={[
          ...kind.columns,
          ...(hasOwner ? [OWNER] : []),
          ...(hasOther ? [OTHER_COLUMNS] : []),
          actions,
        ]}
        paging={paging}
        empty={empty}
      />
      {form && <WatchForm collection={collection} watch={form.watch} onClose={() => setForm(null)} />}
    </>
  );
}

function KindTab({ collection, isCurrent }: { collection: WatchCollection; isCurrent: boolean }): ReactNode {
  const count = useWatchCount(collection);
  return (
    <Tab label={titleCase(collection)} to={`/watchlist/${collection}`} count={count} isCurrent={isCurrent} />
  );
}

export function WatchlistPage(): ReactNode {
  const { collection: written = 'sites' } = useParams();
  const current = WATCH_COLLECTIONS.find((collection) => collection === written);
  if (!current) return <Navigate to="/watchlist" replace />;

  return (
    <Page
      title="Watchlist"
      subject={titleCase(current)}
      subtitle="Our sites, trips, suppliers and products. Every collected item is checked against them."
    >
      <Card>
        <Tabs label="Kinds of watch">
          {WATCH_COLLECTIONS.map((collection) => (
            <KindTab key={collection} collection={collection} isCurrent={collection === current} />
          ))}
        </Tabs>
        <WatchList key={current} collection={current} />
      </Card>
    </Page>
  );
}
