import { NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './watchlist.module.css';

/** What spreadsheets write. */
const ENCODINGS = [
  ['utf-8', 'Unicode'],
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

const OPTIONS = ENCODINGS.map(([value, script]) => ({ value, label: `${script} (${value})` }));

interface Props {
  /** The one that was chosen, or else the one that was detected. */
  value: string;
  onChange: (encoding: string) => void;
}

export function EncodingField({ value, onChange }: Props): ReactNode {
  const listed = OPTIONS.find((option) => option.value === value.toLowerCase());
  return (
    <NativeSelect
      size="xs"
      className={classes.wide}
      label="Character set"
      description="If names look wrong, choose another."
      data={listed ? OPTIONS : [{ value, label: value }, ...OPTIONS]}
      value={listed?.value ?? value}
      onChange={({ currentTarget }) => onChange(currentTarget.value)}
    />
  );
}
