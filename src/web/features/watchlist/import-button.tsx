import { type ReactNode, useState } from 'react';
import type { WatchCollection } from '#shared/watchlist.ts';
import { PickFileButton } from '#web/ui/pick-file-button.tsx';
import { ImportDialog } from './import-dialog.tsx';

export function ImportButton({ collection }: { collection: WatchCollection }): ReactNode {
  const [file, setFile] = useState<File | null>(null);
  return (
    <>
      <PickFileButton size="xs" busy={false} onPick={setFile}>
        Import
      </PickFileButton>
      {file && <ImportDialog collection={collection} file={file} onClose={() => setFile(null)} />}
    </>
  );
}
