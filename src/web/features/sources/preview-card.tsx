import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Preview } from '#shared/api/sources.ts';
import { writtenUtc } from '#shared/written-dates.ts';
import { counted, formatTitle } from '#web/lib/format.ts';
import { reasonOf } from '#web/lib/forms/refusals.ts';
import type { Action } from '#web/lib/forms/use-action.ts';
import { DottedList } from '#web/ui/badges.tsx';
import { Card, CardBody } from '#web/ui/card.tsx';
import { Empty, Failure, Loading } from '#web/ui/states.tsx';
import { Note, Warnings } from './source-state.tsx';
import classes from './sources.module.css';

export type PreviewAttempt = Action<{ kind: string; url: string }, Preview>;

const ITEMS_SHOWN = 8;

function Item({ item }: { item: Preview['items'][number] }): ReactNode {
  const texts = (...fields: string[]): string[] =>
    fields
      .map((field) => item[field])
      .filter((value): value is string => typeof value === 'string' && value !== '');
  const details = [...texts('date', 'event_date').map(writtenUtc), ...texts('category', 'location', 'group')];
  return (
    <li>
      <bdi>{formatTitle(texts('title', 'victim')[0])}</bdi>
      <Note>
        <DottedList items={details} />
      </Note>
      {item.problem && <Note tone="warning">Will be skipped: {item.problem}</Note>}
    </li>
  );
}

function Found({ preview, asked }: { preview: Preview; asked: string }): ReactNode {
  const shown = preview.items.slice(0, ITEMS_SHOWN).map((item, place) => ({ item, place }));
  return (
    <>
      <CardBody>
        <div role="status">
          <Text fz={14} fw={550}>
            {counted(preview.total, 'item')} found
            {preview.total > ITEMS_SHOWN && `; here are the first ${ITEMS_SHOWN}`}.
          </Text>
          <Note>Character set: {preview.encoding}</Note>
          {preview.url !== asked && <Note>That page names a feed, which will be used: {preview.url}</Note>}
        </div>
        <Warnings warnings={preview.warnings} />
      </CardBody>
      {shown.length > 0 && (
        <ul className={classes.items}>
          {shown.map(({ item, place }) => (
            <Item key={place} item={item} />
          ))}
        </ul>
      )}
    </>
  );
}

export function PreviewCard({
  attempt,
  uploadsOnly,
}: {
  attempt: PreviewAttempt;
  uploadsOnly: boolean;
}): ReactNode {
  const hint = uploadsOnly
    ? 'Save a response on a connected machine, then upload it on the page of this source.'
    : 'Choose Preview to see what the address holds. Nothing is stored.';
  return (
    <Card title="Preview">
      {!attempt.variables && (
        <Empty message="Nothing to show yet.">
          <p>{hint}</p>
        </Empty>
      )}
      {attempt.isPending && <Loading message="Reading the address..." />}
      {attempt.error && <Failure message={reasonOf(attempt.error, { url: 'Address' })} />}
      {attempt.variables && attempt.data && <Found preview={attempt.data} asked={attempt.variables.url} />}
    </Card>
  );
}
