import { NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import type { SourceKindInfo } from '#shared/api/sources.ts';
import { NEWS_COLLECTIONS, type NewsCollection } from '#shared/feeds/kinds.ts';
import type { FormState } from '#web/lib/forms/use-form.ts';
import { Choice } from '#web/ui/choices.tsx';
import { RequiredInput } from '#web/ui/form.tsx';
import { type SourceValues, withKind } from './form-values.ts';
import { COLLECTION_LABELS } from './wording.ts';

interface CollectionSelectProps {
  value: string;
  description?: string;
  onChange: (collection: NewsCollection) => void;
}

const OPTIONS = NEWS_COLLECTIONS.map((value) => ({ value, label: COLLECTION_LABELS[value] }));

export function CollectionSelect({ onChange, ...select }: CollectionSelectProps): ReactNode {
  return (
    <NativeSelect
      label="Goes to"
      data={OPTIONS}
      onChange={({ target }) => onChange(target.value as NewsCollection)}
      {...select}
    />
  );
}

interface FieldsProps {
  values: SourceValues;
  onChange: (changes: Partial<SourceValues>) => void;
}

/** The fields that cannot be changed once the source exists. */
export function KindFields({
  kinds,
  values,
  onChange,
}: FieldsProps & { kinds: SourceKindInfo[] }): ReactNode {
  const kindNamed = (name: string): SourceKindInfo | undefined => kinds.find(({ kind }) => kind === name);
  const current = kindNamed(values.kind);

  function choose(name: string): void {
    const chosen = kindNamed(name);
    if (current && chosen) onChange(withKind(values, current, chosen));
  }

  return (
    <>
      <NativeSelect
        label="Kind"
        description={current?.collection && `Goes to ${COLLECTION_LABELS[current.collection]}.`}
        data={kinds.map(({ kind, label }) => ({ value: kind, label }))}
        value={values.kind}
        onChange={({ target }) => choose(target.value)}
      />
      {!current?.collection && (
        <CollectionSelect value={values.collection} onChange={(collection) => onChange({ collection })} />
      )}
    </>
  );
}

export function SourceFields({
  values,
  onChange,
  errorOf,
}: FieldsProps & Pick<FormState<SourceValues>, 'errorOf'>): ReactNode {
  const { name, url, uploadsOnly, intervalMinutes } = values;
  return (
    <>
      <RequiredInput
        label="Name"
        description="Readers see it beside the items."
        maxLength={200}
        error={errorOf('name')}
        value={name}
        onChange={({ target }) => onChange({ name: target.value })}
      />
      <div>
        <RequiredInput
          label="Address"
          description={values.kind === 'rss' && 'A feed, or the home page of a site that has one.'}
          inputMode="url"
          spellCheck={false}
          disabled={uploadsOnly}
          mb={4}
          error={errorOf('url')}
          value={uploadsOnly ? '' : url}
          onChange={({ target }) => onChange({ url: target.value })}
        />
        <Choice
          type="checkbox"
          label="No address: fed by uploads"
          checked={uploadsOnly}
          onChange={({ target }) => onChange({ uploadsOnly: target.checked })}
        />
      </div>
      {!uploadsOnly && (
        <RequiredInput
          label="Minutes between runs"
          type="number"
          min={1}
          max={10_080}
          maw={200}
          error={errorOf('intervalMinutes')}
          value={intervalMinutes}
          onChange={({ target }) => onChange({ intervalMinutes: target.value })}
        />
      )}
    </>
  );
}
