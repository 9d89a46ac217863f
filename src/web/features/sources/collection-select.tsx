import { NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import { NEWS_COLLECTIONS, type NewsCollection } from '#shared/feeds/kinds.ts';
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
