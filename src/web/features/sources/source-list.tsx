import { Group, TextInput } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { SourceDetails } from '#shared/api/sources.ts';
import { textFilter } from '#shared/text-filter.ts';
import { formatCount } from '#web/lib/format.ts';
import { useAddressState } from '#web/lib/use-address-state.ts';
import { usePaging } from '#web/lib/use-paging.ts';
import { Choice } from '#web/ui/choices.tsx';
import { Pager } from '#web/ui/pager.tsx';
import { Empty } from '#web/ui/states.tsx';
import { SourceTable } from './source-table.tsx';
import { byUrgency, needsAttention } from './states.ts';
import { COLLECTION_LABELS } from './wording.ts';

const ROWS_PER_PAGE = 50;

interface View {
  value: string;
  label: string;
  includes: (source: SourceDetails) => boolean;
}

const ALL: View = { value: '', label: 'All', includes: () => true };
const VIEWS: View[] = [
  ALL,
  { value: 'attention', label: 'Need attention', includes: needsAttention },
  { value: 'paused', label: 'Paused', includes: (source) => source.paused },
];

export function SourceList({ sources }: { sources: SourceDetails[] }): ReactNode {
  const [parameters, change] = useAddressState();
  const paging = usePaging(ROWS_PER_PAGE);
  const text = parameters.get('find') ?? '';
  const view = VIEWS.find(({ value }) => value === parameters.get('show')) ?? ALL;
  const hasText = textFilter(text);
  const shown = sources
    .filter(view.includes)
    .filter(({ name, url, kind, collection }) => hasText([name, url, kind, COLLECTION_LABELS[collection]]))
    .sort(byUrgency);
  const { offset, limit } = paging.range;

  return (
    <>
      <Group justify="space-between" gap="xs" px="md" py={8}>
        <Group role="radiogroup" aria-label="Show" gap="0 1.25rem">
          {VIEWS.map(({ value, label, includes }) => (
            <Choice
              key={value}
              type="radio"
              name="show"
              label={`${label} (${formatCount(sources.filter(includes).length)})`}
              checked={value === view.value}
              onChange={() => change({ show: value, page: undefined })}
            />
          ))}
        </Group>
        <TextInput
          type="search"
          size="xs"
          w={{ base: '100%', xs: 240 }}
          aria-label="Find a source"
          placeholder="Find a source"
          leftSection={<IconSearch size={14} aria-hidden />}
          value={text}
          onChange={({ target }) => change({ find: target.value, page: undefined })}
        />
      </Group>
      {shown.length > 0 ? (
        <SourceTable sources={shown.slice(offset, offset + limit)} />
      ) : (
        <Empty message="No source matches." />
      )}
      <Pager paging={paging} total={shown.length} />
    </>
  );
}
