import type { UnsavedText } from '#shared/api/articles.ts';
import { createAddress, editAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { hasStatus } from './api/request.ts';
import { api } from './api.ts';

export type TypedText = Omit<UnsavedText, 'savedAt'>;
export type Keeping = 'waiting' | 'kept' | 'failing';

export const RECOVER_PARAMETER = 'unsaved';
const SEND_AFTER_MS = 1000;
const RETRY_AFTER_MS = 5000;

/**
 * What has not reached the server yet, by form id: a text to store, or null to discard it. It outlives the forms,
 * so that an ended session loses nothing, and is held in memory only, because it is confidential.
 */
let outbox = new Map<string, TypedText | null>();
/** Each user's outbox. Another user's is sent only when they sign in to this tab again. */
const outboxes = new Map<string, typeof outbox>();
/** Carries the ids of discarded texts to this browser's other tabs. */
const discards = new BroadcastChannel('discarded-texts');
const watchers = new Set<() => void>();
let isFailing = false;
let timer: ReturnType<typeof setTimeout> | undefined;
let sending: Promise<void> = Promise.resolve();

function tellWatchers(): void {
  for (const watcher of watchers) watcher();
}

async function sendDiscard(id: string): Promise<void> {
  await api.discardUnsavedText(id);
  discards.postMessage(id);
}

export function watchDiscards(id: string, watcher: () => void): () => void {
  const onMessage = ({ data }: MessageEvent): void => void (data === id && watcher());
  discards.addEventListener('message', onMessage);
  return () => discards.removeEventListener('message', onMessage);
}

async function emptyOutbox(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  isFailing = false;
  const waiting = outbox;
  for (const id of [...waiting.keys()]) {
    const text = waiting.get(id);
    // Another user may have signed in meanwhile.
    if (waiting !== outbox) break;
    try {
      await (text ? api.keepUnsavedText(text) : sendDiscard(id));
      if (waiting.get(id) === text) waiting.delete(id);
    } catch (error) {
      isFailing = true;
      if (!hasStatus(error, 401)) timer ??= setTimeout(sendUnsavedTexts, RETRY_AFTER_MS);
    }
  }
  tellWatchers();
}

/** Sends one request at a time, so that an older text never overwrites a newer one or undoes a discard. */
export function sendUnsavedTexts(): Promise<void> {
  sending = sending.then(emptyOutbox);
  return sending;
}

/** The wait runs from the first keystroke, so that typing without a pause is kept too. */
export function keepUnsavedText(text: TypedText): void {
  outbox.set(text.id, text);
  timer ??= setTimeout(sendUnsavedTexts, SEND_AFTER_MS);
  tellWatchers();
}

export function discardUnsavedText(id: string): Promise<void> {
  outbox.set(id, null);
  return sendUnsavedTexts();
}

/** Unlike `discardUnsavedText`, it fails if the server can't be told, and the text then stays. It too waits its turn. */
export function discardNow(id: string): Promise<void> {
  const discarded = sending.then(async () => {
    await sendDiscard(id);
    outbox.delete(id);
  });
  sending = discarded.catch(() => undefined);
  return discarded;
}

/** Includes what this tab could not send, which is newer than the server's copy. */
export async function readUnsavedTexts(): Promise<UnsavedText[]> {
  await sendUnsavedTexts();
  const { items } = await api.unsavedTexts();
  const savedAt = new Date().toISOString();
  return [...unsent().map((text) => ({ ...text, savedAt })), ...items.filter(({ id }) => !outbox.has(id))];
}

function unsent(): TypedText[] {
  return [...outbox.values()].filter((text) => text !== null);
}

/** Call as a session begins. Sends and returns what this user's last one left unsent. */
export function resumeUnsavedTexts(userId: string): TypedText[] {
  outbox = outboxes.get(userId) ?? new Map();
  outboxes.set(userId, outbox);
  void sendUnsavedTexts();
  return unsent();
}

export function keepingOf(id: string): Keeping {
  if (!outbox.has(id)) return 'kept';
  return isFailing ? 'failing' : 'waiting';
}

export function watchKeeping(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

export function recoveryAddress({ id, collection, subSection, articleId }: TypedText): string {
  const kind = ARTICLE_KINDS[collection];
  const form =
    articleId === null ? createAddress(kind, subSection) : editAddress(kind, articleId, subSection);
  return `${form}?${RECOVER_PARAMETER}=${id}`;
}

document.addEventListener('visibilitychange', () => {
  if (document.hidden) void sendUnsavedTexts();
});

window.addEventListener('beforeunload', (event) => {
  if (unsent().length === 0) return;
  void sendUnsavedTexts();
  event.preventDefault();
});
