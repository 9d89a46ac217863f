import { IconRefresh } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { SourceDetails } from '#shared/api/sources.ts';
import { BusyButton } from '#web/ui/busy-button.tsx';
import { PickFileButton } from '#web/ui/pick-file-button.tsx';
import { useRunInProgress, useStartRun } from './use-run.ts';

interface RunButtonProps {
  source: SourceDetails;
  /** In a table it is small, and names its source for those who cannot see the row. */
  inRow?: boolean;
}

function rowLook(label: string): { variant: 'default'; size: 'xs'; 'aria-label': string } {
  return { variant: 'default', size: 'xs', 'aria-label': label };
}

export function RunButton({ source, inRow }: RunButtonProps): ReactNode {
  const start = useStartRun();
  const running = useRunInProgress(source.id);
  return (
    <BusyButton
      busy={Boolean(running)}
      leftSection={<IconRefresh size={14} aria-hidden />}
      onClick={() => start({ source })}
      {...(inRow && rowLook(`Run now: ${source.name}`))}
    >
      Run now
    </BusyButton>
  );
}

export function UploadButton({ source, inRow }: RunButtonProps): ReactNode {
  const start = useStartRun();
  const running = useRunInProgress(source.id);
  return (
    <PickFileButton
      busy={Boolean(running?.file)}
      variant={source.url ? 'default' : 'filled'}
      onPick={(file) => start({ source, file })}
      {...(inRow && rowLook(`Upload: ${source.name}`))}
    >
      {inRow ? 'Upload' : 'Upload a response'}
    </PickFileButton>
  );
}
