import { useEffect } from 'react';
import { recoveryAddress, resumeUnsavedTexts } from '#web/lib/unsaved-texts.ts';
import { showNotice } from '#web/ui/notice.tsx';

/** Signing in leads to the home page, so a writer whose session ended is shown the way back. */
export function useResumedWriting(userId: string | undefined): void {
  useEffect(() => {
    const text = userId ? resumeUnsavedTexts(userId).at(-1) : undefined;
    if (!text) return;
    showNotice({
      message: 'What you were writing has been kept.',
      action: { label: 'Continue writing', to: recoveryAddress(text) },
      seconds: 60,
    });
  }, [userId]);
}
