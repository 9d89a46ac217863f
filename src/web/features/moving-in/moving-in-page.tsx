import { Group, Stack, Text } from '@mantine/core';
import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { FirestoreImport } from '#shared/api/moving-in.ts';
import { FIRESTORE_COLLECTIONS } from '#shared/firestore-collections.ts';
import { api } from '#web/lib/api.ts';
import { counted, formatCount } from '#web/lib/format.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { ActionButton, PickFileButton } from '#web/ui/buttons.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { Picker } from '#web/ui/choices.tsx';
import { type Column, DataTable } from '#web/ui/data-table.tsx';
import { Page } from '#web/ui/page.tsx';
import { FileCheck, InlineError } from '#web/ui/states.tsx';

const PROBLEMS_SHOWN = 1000;

type CollectionRow = FirestoreImport['collections'][number] & { id: string };
type ProblemRow = FirestoreImport['problems'][number] & { id: string };

const COLLECTION_COLUMNS: Column<CollectionRow>[] = [
  { heading: 'Collection', look: 'title', cell: ({ name }) => name },
  { heading: 'New', width: '18%', look: 'figure', cell: ({ added }) => formatCount(added) },
  { heading: 'Already here', width: '18%', look: 'figure', cell: ({ unchanged }) => formatCount(unchanged) },
  { heading: 'Left out', width: '18%', look: 'figure', cell: ({ leftOut }) => formatCount(leftOut) },
];

const PROBLEM_COLUMNS: Column<ProblemRow>[] = [
  {
    heading: 'Document',
    width: '120px',
    look: 'figure',
    cell: ({ row }) => (row > 0 ? formatCount(row) : 'File'),
  },
  { heading: 'Problem', cell: ({ message }) => message },
];

function CollectionTable({ collections }: Pick<FirestoreImport, 'collections'>): ReactNode {
  if (collections.length === 0) return null;
  const rows = collections.map((collection) => ({ ...collection, id: collection.name }));
  return <DataTable label="Collections" columns={COLLECTION_COLUMNS} rows={rows} />;
}

function ProblemCard({ problems }: Pick<FirestoreImport, 'problems'>): ReactNode {
  if (problems.length === 0) return null;
  const rows = problems.slice(0, PROBLEMS_SHOWN).map((problem, index) => ({ ...problem, id: String(index) }));
  return (
    <Card title="Problems">
      <DataTable label="Problems" columns={PROBLEM_COLUMNS} rows={rows} />
      {problems.length > rows.length && (
        <CardBody>
          These are the first {formatCount(rows.length)} of {formatCount(problems.length)}. The command{' '}
          <code>watchfloor import firestore</code> lists them all.
        </CardBody>
      )}
    </Card>
  );
}

interface Choice {
  file: File;
  collection: string | undefined;
}

const COLLECTION_OPTIONS = [{ value: '', label: 'As the file says' }, ...FIRESTORE_COLLECTIONS];

function documents(count: number): string {
  return counted(count, 'new document');
}

/** Nothing is added if a colleague, or an attempt whose reply was lost, has already imported the file. */
function outcomeOf({ name }: File, added: number): string {
  return added > 0 ? `Imported ${documents(added)} from ${name}.` : `${name} has already been imported.`;
}

function Checked({ file, collection, preview }: Choice & { preview: FirestoreImport }): ReactNode {
  const queryClient = useQueryClient();
  const store = useAction({
    send: () => api.importFirestore(file, { collection }),
    onSuccess: () => queryClient.invalidateQueries(),
    // Part of it may have been stored.
    onError: () => void queryClient.invalidateQueries(),
  });
  const { added, collections, problems } = store.data ?? preview;

  return (
    <>
      <Card title={store.isSuccess ? 'What was imported' : 'What it would import'}>
        <CardBody>
          <Stack gap="sm">
            <Group justify="space-between">
              <Text fz={14} fw={550} role="status">
                {store.isSuccess ? outcomeOf(file, added) : `${file.name} has ${documents(added)}.`}
              </Text>
              {added > 0 && !store.isSuccess && (
                <ActionButton action={store}>Import {documents(added)}</ActionButton>
              )}
            </Group>
            {store.error && (
              <InlineError message={`${store.error.message} It is safe to import the file again.`} />
            )}
          </Stack>
        </CardBody>
        <CollectionTable collections={collections} />
      </Card>
      <ProblemCard problems={problems} />
    </>
  );
}

export function MovingInPage(): ReactNode {
  const [collection, setCollection] = useState<string>();
  const check = useAction({
    send: (choice: Choice) => api.importFirestore(choice.file, { collection: choice.collection, dryRun: 1 }),
  });

  function chooseCollection(value: string): void {
    const chosen = value || undefined;
    setCollection(chosen);
    if (check.variables) check.mutate({ file: check.variables.file, collection: chosen });
  }

  return (
    <Page
      title="Moving In"
      subtitle="Bring in a Firestore export. Ids, dates and drafts are kept, and nothing here is overwritten."
    >
      <Card title="File">
        <CardBody>
          <Group align="flex-end">
            <Picker
              label="Collection"
              description="Used if the file doesn't name its collection."
              data={COLLECTION_OPTIONS}
              value={collection}
              disabled={check.isPending}
              onChange={chooseCollection}
            />
            <PickFileButton busy={check.isPending} onPick={(file) => check.mutate({ file, collection })}>
              Choose a JSON export
            </PickFileButton>
          </Group>
          <Text fz={13} c="dimmed" mt="md">
            Up to 32 MB, from node-firestore-import-export, firestore-export-import, Firefoo or the REST API.
            Larger files, and accounts with their passwords, go through <code>watchfloor import</code> on the
            server.
          </Text>
        </CardBody>
      </Card>
      {check.data && check.variables ? (
        <Checked {...check.variables} preview={check.data} />
      ) : (
        <Card title="What it would import">
          <FileCheck check={check} hint="The file is checked first. Nothing is imported until you confirm." />
        </Card>
      )}
    </Page>
  );
}
