import { NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';

/** What spreadsheets write when they are not asked for Unicode. */
const ENCODINGS = [
  ['windows-1256', 'Arabic'],
  ['windows-1257', 'Baltic'],
  ['windows-1250', 'Central European'],
  ['iso-8859-2', 'Central European'],
  ['gb18030', 'Chinese, simplified'],
  ['big5', 'Chinese, traditional'],
  ['windows-1251', 'Cyrillic'],
  ['windows-1253', 'Greek'],
  ['windows-1255', 'Hebrew'],
  ['shift_jis', 'Japanese'],
  ['euc-kr', 'Korean'],
  ['windows-874', 'Thai'],
  ['windows-1254', 'Turkish'],
  ['windows-1252', 'Western European'],
  ['cp850', 'Western European, DOS'],
  ['macintosh', 'Western European, Mac'],
] as const;

const OPTIONS = [
  { value: '', label: 'Choose' },
  ...ENCODINGS.map(([value, script]) => ({ value, label: `${script} (${value})` })),
];

interface Props {
  value: string | undefined;
  onChange: (encoding: string | undefined) => void;
}

export function EncodingField({ value = '', onChange }: Props): ReactNode {
  return (
    <NativeSelect
      size="xs"
      maw="20rem"
      label="Character set"
      description="Choose the one that makes the names read right."
      data={OPTIONS}
      value={value}
      onChange={({ currentTarget }) => onChange(currentTarget.value || undefined)}
    />
  );
}
