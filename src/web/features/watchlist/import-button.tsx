import { type ReactNode, useState } from 'react';
import type { WatchCollection } from '#shared/watches/kinds.ts';
import { newKey } from '#web/lib/forms/use-action.ts';
import { PickFileButton } from '#web/ui/pick-file-button.tsx';
import { ImportDialog, type PickedFile } from './import-dialog.tsx';

export function ImportButton({ collection }: { collection: WatchCollection }): ReactNode {
  const [picked, setPicked] = useState<PickedFile>();
  const pick = (file: File): void => setPicked({ file, key: newKey() });
  return (
    <>
      <PickFileButton size="xs" busy={false} onPick={pick}>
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
