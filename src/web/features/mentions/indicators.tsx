import { ActionIcon, Button, Switch } from '@mantine/core';
import { IconCopy } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { formatCount } from '#web/lib/format.ts';
import { showNotice } from '#web/ui/notice.tsx';
import type { Indicator } from './by-type.ts';
import classes from './mentions.module.css';
import { LongList, Section } from './section.tsx';
import { INDICATOR_LABELS } from './wording.ts';

async function copy(lines: string[]): Promise<void> {
  try {
    await navigator.clipboard.writeText(lines.join('\n'));
    showNotice({
      message: lines.length === 1 ? 'Copied.' : `Copied ${formatCount(lines.length)} indicators.`,
      seconds: 3,
    });
  } catch {
    // Browsers offer the clipboard only over HTTPS and on localhost.
    showNotice({ message: 'The browser refused to copy. Select the text instead.', failed: true });
  }
}

/** An indicator is text, and never a link. */
export function Indicators({ indicators }: { indicators: Indicator[] }): ReactNode {
  const [isDefanged, setDefanged] = useState(true);
  const textOf = ({ value, defanged }: Indicator): string => (isDefanged ? defanged : value);
  return (
    <Section title="Indicators" count={indicators.length}>
      <div className={classes.spread}>
        <Switch
          label="Defanged"
          checked={isDefanged}
          onChange={({ target }) => setDefanged(target.checked)}
        />
        <Button variant="default" size="xs" onClick={() => copy(indicators.map(textOf))}>
          Copy all
        </Button>
      </div>
      <LongList items={indicators}>
        {(indicator) => (
          <li key={`${indicator.type} ${indicator.value}`} className={classes.spread}>
            <div>
              <p className={classes.note}>{INDICATOR_LABELS[indicator.type]}</p>
              <code>{textOf(indicator)}</code>
            </div>
            <ActionIcon
              variant="default"
              aria-label={`Copy ${textOf(indicator)}`}
              onClick={() => copy([textOf(indicator)])}
            >
              <IconCopy size={14} aria-hidden />
            </ActionIcon>
          </li>
        )}
      </LongList>
    </Section>
  );
}
