import { IconRefresh } from '@tabler/icons-react';
import { useMutationState } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { RunResult, SourceDetails } from '#shared/api/sources.ts';
import { MAX_UPLOAD_BYTES } from '#shared/feeds/kinds.ts';
import { api, useReread } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { BusyButton, PickFileButton } from '#web/ui/buttons.tsx';
import { showNotice } from '#web/ui/notice.tsx';
import { describeRun, useRereadSources } from './queries.tsx';

interface RunRequest {
  source: SourceDetails;
  /** A saved response, to be read in place of the source's address. */
  file?: File;
}

const mutationKey = ['run-source'];

async function run({ source, file }: RunRequest): Promise<RunResult> {
  if (!file) return api.runSource(source.id);
  // The server hangs up on a larger file, which a browser may report as a lost connection.
  if (file.size > MAX_UPLOAD_BYTES)
    throw new Error(`${file.name} is larger than ${MAX_UPLOAD_BYTES / 2 ** 20} MiB.`);
  return api.uploadToSource(source.id, file);
}

/** Starts a run. Its outcome comes as a notice, on whichever screen the admin is by then. */
export function useStartRun(): (request: RunRequest) => void {
  const rereadRuns = useReread('source-runs');
  const reread = useRereadSources();
  return useAction({
    mutationKey,
    overlaps: true,
    send: (request: RunRequest) => run(request).finally(() => Promise.all([reread(), rereadRuns()])),
    onSuccess: (result, { source }) =>
      showNotice({
        message: `${source.name}: ${describeRun(result)}`,
        failed: result.status === 'failed',
        seconds: 6,
      }),
    onError: (error, { source }) => showNotice({ message: `${source.name}: ${error.message}`, failed: true }),
  }).mutate;
}

/** The run of this source that was started in this tab and has not ended, if any. */
export function useRunInProgress(id: string): RunRequest | undefined {
  const requests = useMutationState({
    filters: { mutationKey, status: 'pending' },
    select: ({ state }) => state.variables as RunRequest,
  });
  return requests.find(({ source }) => source.id === id);
}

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
