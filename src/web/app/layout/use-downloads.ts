import { useWindowEvent } from '@mantine/hooks';
import { hasStatus } from '#web/lib/api/request.ts';
import { api } from '#web/lib/api.ts';
import { useAction } from '#web/lib/forms/use-action.ts';
import { showNotice } from '#web/ui/notice.tsx';

export const DOWNLOADING = ['download'];
/** The browser reads the file some time after the click. */
const KEEP_FILE_MS = 60_000;

function save(file: File): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MS);
}

/** Fetches what any download link leads to. Left to itself, the browser would save a refusal as the file. */
export function useDownloads(): void {
  const download = useAction({
    mutationKey: DOWNLOADING,
    overlaps: true,
    send: async (address: string) => save(await api.file(address)),
    onError: (error) => {
      // Whoever is signed out is on their way to the login page.
      if (!hasStatus(error, 401))
        showNotice({ failed: true, message: `Nothing was downloaded. ${error.message}` });
    },
  });

  useWindowEvent('click', (click) => {
    const link = click.target instanceof Element ? click.target.closest('a[download][href^="/api/"]') : null;
    if (!(link instanceof HTMLAnchorElement) || click.defaultPrevented) return;
    click.preventDefault();
    download.mutate(link.href);
  });
}
