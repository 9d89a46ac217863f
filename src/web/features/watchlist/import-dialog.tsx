import { Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { SpreadsheetImport, SpreadsheetOptions } from '#shared/api/imports.ts';
import { WATCH_KINDS, type WatchCollection } from '#shared/watches/kinds.ts';
import { isFileChanged } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { counted, formatCount } from '#web/lib/format.ts';
import { newKey, useAction } from '#web/lib/forms/use-action.ts';
import { PickFileButton } from '#web/ui/buttons.tsx';
import { FormDialog } from '#web/ui/form.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { InlineError, Loading } from '#web/ui/states.tsx';
import { ColumnMapping, SheetChoice } from './import-options.tsx';
import { ImportPreview } from './import-preview.tsx';
import { ImportQuestions } from './import-questions.tsx';
import { useRereadWatches } from './queries.ts';
import { WATCH_SCREENS } from './watch-kinds.tsx';

interface PickedFile {
  file: File;
  /** New each time a file is picked, because a corrected file has the same name. */
  key: string;
}

interface ImportDialogProps {
  collection: WatchCollection;
  picked: PickedFile;
  onPick: (file: File) => void;
  onClose: () => void;
}

/** Every choice is tried on the server first, and nothing is stored until Import is pressed. */
function ImportDialog({ collection, picked: { file, key }, onPick, onClose }: ImportDialogProps): ReactNode {
  const { noun } = WATCH_KINDS[collection];
  const { spreadsheet } = WATCH_SCREENS[collection];
  const [options, setOptions] = useState<SpreadsheetOptions>({});
  const reread = useRereadWatches(collection);
  const trial = useQuery({
    queryKey: ['import', key, options],
    queryFn: () => api.importWatches(collection, file, { ...options, dryRun: 1 }),
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });

  // The columns stay on show when a choice is refused, so that it can be taken back.
  const [lastRead, setLastRead] = useState<SpreadsheetImport>();
  if (trial.data && trial.data !== lastRead) setLastRead(trial.data);

  const store = useAction({
    send: () => api.importWatches(collection, file, options),
    onSuccess: async ({ added, updated }) => {
      await reread();
      onClose();
      showNotice({
        // Nothing changes if a colleague, or an attempt whose reply was lost, came first.
        message:
          added + updated > 0
            ? `Imported ${file.name}: ${formatCount(added)} added, ${formatCount(updated)} updated.`
            : `${file.name} has already been imported.`,
      });
    },
  });

  /** Answers refer to rows, so they are dropped when the file is read with other options. */
  function readAgain(changes: SpreadsheetOptions): void {
    setOptions({ ...changes, answer: undefined, unanswered: undefined });
  }

  function pickAgain(mended: File): void {
    store.reset();
    readAgain(options);
    onPick(mended);
  }

  const isStale = isFileChanged(trial.error) || isFileChanged(store.error);
  const changes = trial.data ? trial.data.added + trial.data.updated : 0;
  return (
    <FormDialog
      title={`Import ${collection} from ${file.name}`}
      size="large"
      onClose={onClose}
      action={changes > 0 && !isStale ? `Import ${counted(changes, noun, collection)}` : undefined}
      mutation={{
        ...store,
        isPending: store.isPending || trial.isFetching,
        isUnsaved: Object.keys(options).length > 0,
      }}
      alternative={
        isStale && (
          <PickFileButton variant="filled" onPick={pickAgain}>
            Choose it again
          </PickFileButton>
        )
      }
    >
      <Text size="sm" c="dimmed">
        Nothing is stored until you choose Import. The file needs {spreadsheet}.
      </Text>
      {trial.isPending && !lastRead && <Loading message="Reading the file..." />}
      {lastRead && <SheetChoice read={lastRead} options={options} onChange={readAgain} />}
      {lastRead && <ColumnMapping read={lastRead} options={options} onChange={readAgain} />}
      {trial.error && <InlineError message={trial.error.message} />}
      {trial.data && (
        <ImportPreview read={trial.data}>
          <ImportQuestions read={trial.data} noun={noun} options={options} onChange={setOptions} />
        </ImportPreview>
      )}
    </FormDialog>
  );
}

export function ImportButton({ collection }: { collection: WatchCollection }): ReactNode {
  const [picked, setPicked] = useState<PickedFile>();
  const pick = (file: File): void => setPicked({ file, key: newKey() });
  return (
    <>
      <PickFileButton size="xs" onPick={pick}>
        Import
      </PickFileButton>
      {picked && (
        <ImportDialog
          collection={collection}
          picked={picked}
          onPick={pick}
          onClose={() => setPicked(undefined)}
        />
      )}
    </>
  );
}
