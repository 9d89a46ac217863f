import { Group, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { ImportResult } from '#shared/api/imports.ts';
import { DEFAULT_NEWS, type NewsCollection } from '#shared/feeds/kinds.ts';
import { api } from '#web/lib/api.ts';
import { counted } from '#web/lib/format.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { ActionButton, PickFileButton } from '#web/ui/buttons.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { Page } from '#web/ui/page.tsx';
import { FileCheck, InlineError } from '#web/ui/states.tsx';
import { BACK_TO_SOURCES, SOURCES_ADDRESS, useRereadSources } from './queries.tsx';
import { CollectionSelect } from './source-fields.tsx';
import classes from './sources.module.css';

interface DryRunProps {
  file: File;
  collection: NewsCollection;
  result: ImportResult;
}

function DryRun({ file, collection, result: { added, problems } }: DryRunProps): ReactNode {
  const navigate = useNavigate();
  const reread = useRereadSources();
  const store = useAction({
    send: () => api.importOpml(file, { collection }),
    onSuccess: async (stored) => {
      await reread();
      await navigate(SOURCES_ADDRESS);
      showNotice({ message: `${counted(stored.added, 'feed')} added.`, seconds: 6 });
    },
  });
  const lines = new Set(problems.map(({ row, message }) => `Row ${row}: ${message}`));

  return (
    <>
      <CardBody>
        <Stack gap="sm" align="flex-start">
          <Text fz={14} fw={550} role="status">
            {file.name} has {added > 0 ? counted(added, 'new feed') : 'no new feeds'}.
            {problems.length > 0 && ` ${counted(problems.length, 'row')} will be left out.`}
          </Text>
          {store.error && <InlineError message={store.error.message} />}
          {added > 0 && <ActionButton action={store}>Add {counted(added, 'feed')}</ActionButton>}
        </Stack>
      </CardBody>
      {lines.size > 0 && (
        <ul className={classes.items} aria-label="Problems">
          {[...lines].map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      )}
    </>
  );
}

export function ImportPage(): ReactNode {
  const [collection, setCollection] = useState<NewsCollection>(DEFAULT_NEWS);
  const check = useAction({ send: (file: File) => api.importOpml(file, { collection, dryRun: 1 }) });

  return (
    <Page
      title="Import OPML"
      subtitle="Bring in the feeds of a feed reader. Those that are here already are left as they are."
      back={BACK_TO_SOURCES}
    >
      <div className={classes.columns}>
        <Card title="File">
          <CardBody>
            <CollectionSelect
              description="Used for feeds whose collection the file does not name."
              value={collection}
              onChange={setCollection}
            />
            <Group mt="md">
              <PickFileButton busy={check.isPending} onPick={check.mutate}>
                Choose an OPML file
              </PickFileButton>
            </Group>
          </CardBody>
        </Card>
        <Card title="What it would add">
          <FileCheck check={check} hint="The file is checked first. Nothing is added until you confirm." />
          {check.variables && check.data && (
            <DryRun file={check.variables} collection={collection} result={check.data} />
          )}
        </Card>
      </div>
    </Page>
  );
}
