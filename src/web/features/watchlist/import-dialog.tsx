import { Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useId, useState } from 'react';
import type { SpreadsheetImport, SpreadsheetOptions } from '#shared/api/imports.ts';
import type { WatchCollection } from '#shared/watchlist.ts';
import { ApiError } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { formatCount } from '#web/lib/format.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { ActionForm } from '#web/ui/action-form.tsx';
import { Dialog } from '#web/ui/dialog.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { InlineError, Loading } from '#web/ui/states.tsx';
import { ColumnMapping } from './column-mapping.tsx';
import { EncodingField } from './encoding-field.tsx';
import { ImportPreview } from './import-preview.tsx';
import { useRereadWatches } from './queries.ts';
import { WATCH_KINDS } from './watch-kinds.tsx';

interface Props {
  collection: WatchCollection;
  file: File;
  onClose: () => void;
}

/** Every choice is tried on the server first, and nothing is stored until Import is pressed. */
export function ImportDialog({ collection, file, onClose }: Props): ReactNode {
  const { noun, spreadsheet } = WATCH_KINDS[collection];
  const [options, setOptions] = useState<SpreadsheetOptions>({});
  const reread = useRereadWatches(collection);
  const trial = useQuery({
    queryKey: ['import', useId(), options],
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

  const isGarbled = trial.error instanceof ApiError && trial.error.details.needsEncoding === true;
  const changes = trial.data ? trial.data.added + trial.data.updated : 0;
  return (
    <Dialog title={`Import ${collection} from ${file.name}`} size="large" onClose={onClose}>
      <ActionForm
        action={
          changes > 0 ? `Import ${formatCount(changes)} ${changes === 1 ? noun : collection}` : undefined
        }
        mutation={{
          ...store,
          isPending: store.isPending || trial.isFetching,
          isUnsaved: Object.keys(options).length > 0,
        }}
        onCancel={onClose}
      >
        <Text size="sm" c="dimmed">
          Nothing is stored until you choose Import. The file needs {spreadsheet}.
        </Text>
        {(isGarbled || options.encoding) && (
          <EncodingField
            value={options.encoding}
            onChange={(encoding) => setOptions({ ...options, encoding })}
          />
        )}
        {trial.isPending && !lastRead && <Loading message="Reading the file..." />}
        {lastRead && <ColumnMapping read={lastRead} options={options} onChange={setOptions} />}
        {trial.error && <InlineError message={trial.error.message} />}
        {trial.data && <ImportPreview read={trial.data} />}
      </ActionForm>
    </Dialog>
  );
}
