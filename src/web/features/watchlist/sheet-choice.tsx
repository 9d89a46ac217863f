import type { ReactNode } from 'react';
import type { SpreadsheetImport, SpreadsheetOptions } from '#shared/api/imports.ts';
import { formatCount } from '#web/lib/format.ts';
import { Choice, ChoiceGroup } from '#web/ui/choices.tsx';

interface Props {
  sheets: SpreadsheetImport['sheets'];
  options: SpreadsheetOptions;
  onChange: (options: SpreadsheetOptions) => void;
}

export function SheetChoice({ sheets, options, onChange }: Props): ReactNode {
  const chosen = options.sheet ?? sheets.filter(({ imported }) => imported).map(({ name }) => name);
  if (sheets.length < 2) return null;

  /** Another sheet may come first now, so the choice of columns starts again. */
  function toggle(name: string): void {
    const sheet = chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name];
    onChange({ ...options, sheet, mapping: undefined, headerRow: undefined });
  }

  return (
    <ChoiceGroup legend="Sheets">
      {sheets.map(({ name, rows, reason }) => (
        <Choice
          key={name}
          type="checkbox"
          label={name}
          description={reason ?? `${formatCount(rows)} ${rows === 1 ? 'row' : 'rows'}`}
          checked={chosen.includes(name)}
          disabled={chosen.includes(name) ? chosen.length === 1 : rows === 0}
          onChange={() => toggle(name)}
        />
      ))}
    </ChoiceGroup>
  );
}
