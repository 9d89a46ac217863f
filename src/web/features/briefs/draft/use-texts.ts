import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { BriefDraft, DraftTexts, RefusedTexts } from '#shared/api/brief-draft.ts';
import { type Fields, isFields } from '#shared/fields.ts';
import { combineTexts, cut } from '#shared/text.ts';
import { briefsApi } from '#web/lib/api/briefs.ts';
import { isUnanswered } from '#web/lib/api/request.ts';
import { useReread } from '#web/lib/api.ts';
import { newKey, useAction } from '#web/lib/forms/use-action.ts';
import { type EditFormState, useEditForm } from '#web/lib/forms/use-edit-form.ts';
import { changedNames, isSame, pick } from '#web/lib/forms/use-form.ts';
import { noticeFailure } from '#web/ui/notice.tsx';

type Stored = BriefDraft['texts'];

export interface Texts extends EditFormState<DraftTexts, Stored> {
  labels: Record<string, string>;
  /** Why the last save failed. Unlike `error`, it stays while the next is tried. */
  failure: Error | null;
  /** Opens the choice between theirs and mine. It never opens by itself, which would take the keys from a typist. */
  compare: () => void;
  /** Saves now what would be saved in a moment. */
  flush: () => void;
  /** What another tab was refused. */
  offers: RefusedTexts[];
  /** Puts its text into the form. */
  addOffer: (offer: RefusedTexts) => void;
  discardOffer: (offer: RefusedTexts) => void;
}

const SAVE_AFTER_MS = 700;
const RETRY_AFTER_MS = 5000;

function valuesOf(stored: Stored | undefined): DraftTexts {
  const { version: _, ...texts } = stored ?? { title: '', judgements: '', tlp: 'AMBER', since: '' };
  return texts;
}

function labelsOf({ lines }: BriefDraft): Record<string, string> {
  const ofLines = lines.flatMap(({ id, title }) => [
    [`comment:${id}`, `Comment on “${cut(title, 60)}”`],
    [`wording:${id}`, `Wording of “${cut(title, 60)}”`],
  ]);
  return {
    title: 'Title',
    judgements: 'Key judgements',
    tlp: 'Marking',
    since: 'First day',
    ...Object.fromEntries(ofLines),
  };
}

/** Two people's versions of a text, as one. Undefined for a field that can hold only one. */
function combined(name: string, theirs: Fields, mine: Fields): string | undefined {
  if (name !== 'judgements' && !name.startsWith('comment:')) return undefined;
  return combineTexts(String(theirs[name] ?? ''), String(mine[name] ?? ''));
}

export function shownText(value: unknown): string {
  return isFields(value) ? Object.values(value).filter(Boolean).join('\n') : String(value ?? '');
}

/** The draft's texts. They save themselves, and take in what colleagues have saved. */
export function useTexts(draft: BriefDraft): Texts {
  const [formId, setFormId] = useState(newKey);
  const reread = useReread('brief-draft');
  const typed = useRef(valuesOf(draft.texts));
  const labels = labelsOf(draft);
  const [version, setVersion] = useState(draft.texts.version);
  const [failure, setFailure] = useState<Error | null>(null);
  const [isComparing, setComparing] = useState(false);

  async function update(stored: Stored, sent: Partial<DraftTexts> & { version: number }): Promise<Stored> {
    const { version, ...changes } = sent;
    const saved = await briefsApi.saveTexts({ formId, version, changes });
    const expected = { ...stored, ...changes };
    const theirs = changedNames(valuesOf(expected), valuesOf(saved));
    // Typing may have begun meanwhile in a text that a colleague changed. Staying on the old version makes that clash.
    const isOvertaken = changedNames(valuesOf(expected), typed.current).some((name) => theirs.includes(name));
    // The form would keep a text that the reply doesn't name, and send it again for ever.
    const cleared = Object.fromEntries(Object.keys(expected).map((name) => [name, undefined]));
    return isOvertaken ? expected : { ...cleared, ...saved };
  }

  const form = useEditForm({
    name: 'brief draft',
    stored: draft.texts,
    labels,
    valuesOf,
    documentOf: (values) => values,
    update,
    combine: combined,
    textOf: (name, values) => shownText(Object.values(pick(values, [name]))[0]),
    onSaved: (saved) => {
      setVersion(saved.version);
      setFailure(null);
      setComparing(false);
      // The period decides the figures, a line may be back from the last issue, and an offer may be settled.
      const isLineUnknown = Object.keys(saved).some((name) => !(name in labels) && !(name in draft.texts));
      if (saved.since !== draft.texts.since || isLineUnknown || draft.refused.length > 0) void reread();
    },
  });
  typed.current = form.values;
  if (form.error && form.error !== failure) setFailure(form.error);

  // A refusal stands until the text is changed. A clash must be of the latest text, since settling it saves that.
  const isRefused = Boolean(form.error) && isSame(form.variables, form.values);
  const isRetried = isRefused && isUnanswered(form.error);
  const isBehind = draft.texts.version > version;
  const isAdopted = draft.refused.some((offer) => offer.formId === formId);
  const isDue =
    !form.isPending &&
    (isRefused ? isRetried : form.isChanged || isBehind || isAdopted || Boolean(form.error));
  const flush = (): void => void (isDue && form.mutate());
  const onDue = useEffectEvent(flush);
  useEffect(() => {
    if (!isDue) return;
    const timer = setTimeout(onDue, isRetried ? RETRY_AFTER_MS : SAVE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [isDue, isRetried]);
  useWindowEvent('visibilitychange', flush);
  useWindowEvent('beforeunload', flush);

  // Sent at once and by itself: the form's next save may never come, or come under another id.
  const discard = useAction({
    send: (offer: RefusedTexts) => briefsApi.saveTexts({ formId: offer.formId, version, changes: {} }),
    onSuccess: reread,
    onError: noticeFailure('It was not discarded.'),
  });

  return {
    ...form,
    clash:
      isComparing && isRefused && form.clash ? { ...form.clash, dismiss: () => setComparing(false) } : null,
    failure,
    compare: () => setComparing(true),
    isUnsaved: form.isChanged || isRetried,
    labels,
    flush,
    offers: draft.refused.filter((offer) => offer.formId !== formId),
    discardOffer: discard.mutate,
    addOffer({ formId, changes }) {
      // The next save under its id removes it, so it goes only once its text is safe.
      setFormId(formId);
      const merged = Object.entries(changes).map(([name, mine]) => [
        name,
        combined(name, form.values, changes) ?? mine,
      ]);
      form.change(Object.fromEntries(merged));
    },
  };
}
