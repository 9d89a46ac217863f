import { Textarea } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Fields } from '#shared/fields.ts';
import { cut } from '#shared/text.ts';
import type { Extra } from '#shared/watches/fields.ts';
import { ChoiceGroup } from '#web/ui/choices.tsx';
import classes from './watchlist.module.css';

const COLUMNS_IN_SIGHT = 4;
const LONGEST_SHOWN = 120;

function Columns({ columns }: { columns: [string, string][] }): ReactNode {
  return (
    <dl className={classes.extra}>
      {columns.map(([heading, text]) => (
        <div key={heading}>
          <dt>{heading}</dt>
          <dd>
            <bdi>{cut(text, LONGEST_SHOWN)}</bdi>
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** A spreadsheet's other columns, in a table's cell. */
export function ExtraList({ extra }: { extra: Extra }): ReactNode {
  const columns = Object.entries(extra);
  const rest = columns.slice(COLUMNS_IN_SIGHT);
  if (columns.length === 0) return null;
  return (
    <>
      <Columns columns={columns.slice(0, COLUMNS_IN_SIGHT)} />
      {rest.length > 0 && (
        <details className={classes.extra}>
          <summary>{rest.length} more</summary>
          <Columns columns={rest} />
        </details>
      )}
    </>
  );
}

/** Edits a watch's `extra` fields. Objects and lists that a script stored there are left unchanged. */
export function ExtraFields({
  extra,
  onChange,
}: {
  extra: Fields;
  onChange: (extra: Fields) => void;
}): ReactNode {
  const texts = Object.entries(extra).filter(([, value]) => typeof value !== 'object');
  if (texts.length === 0) return null;
  return (
    <ChoiceGroup legend="Other columns" description="From a spreadsheet. Empty one to remove it.">
      {texts.map(([heading, value]) => (
        <Textarea
          key={heading}
          size="xs"
          flex="1 1 10rem"
          autosize
          maxRows={4}
          label={heading}
          value={String(value)}
          onChange={({ currentTarget }) => onChange({ ...extra, [heading]: currentTarget.value })}
        />
      ))}
    </ChoiceGroup>
  );
}
