import { useEffect, useEffectEvent, useRef } from 'react';
import {
  discardUnsavedText,
  keepingOf,
  keepUnsavedText,
  RECOVER_PARAMETER,
  sendUnsavedTexts,
  type TypedText,
  watchDiscards,
} from '#web/lib/unsaved-texts.ts';

/**
 * Keeps what a form holds on the server, under the form's own id, for as long as it differs from the article.
 * A recovered text moves here from `recoveredId`. The function that it gives is for when the form is saved.
 */
export function useKeptText(
  id: string,
  text: TypedText | null,
  recoveredId?: string,
): () => Promise<unknown> {
  const hasKept = useRef(false);
  const origin = useRef(recoveredId);

  function discardOrigin(): Promise<void> | undefined {
    const earlier = origin.current;
    origin.current = undefined;
    return earlier ? discardUnsavedText(earlier) : undefined;
  }

  async function finishMove(): Promise<void> {
    const address = new URL(location.href);
    await sendUnsavedTexts();
    if (!origin.current || keepingOf(id) !== 'kept') return;
    void discardOrigin();
    if (location.href !== address.href) return;
    // For a reload. The router is not told, since it would open the form again.
    address.searchParams.set(RECOVER_PARAMETER, id);
    history.replaceState(history.state, '', address);
  }

  const keep = useEffectEvent((): void => {
    if (text) keepUnsavedText(text);
    else if (hasKept.current) void discardUnsavedText(id);
    hasKept.current = text !== null;
    if (text && origin.current) void finishMove();
  });

  const kept = useRef('null');
  useEffect(() => {
    const now = JSON.stringify(text);
    if (now !== kept.current) keep();
    kept.current = now;
  });

  // Another tab or computer may have recovered or discarded this text, while it is still being written here.
  useEffect(() => {
    const renew = (): void => keep();
    const stopWatching = watchDiscards(id, renew);
    window.addEventListener('focus', renew);
    return () => {
      stopWatching();
      window.removeEventListener('focus', renew);
      void sendUnsavedTexts();
    };
  }, [id]);

  return () => Promise.all([discardUnsavedText(id), discardOrigin()]);
}
