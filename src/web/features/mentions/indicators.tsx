import { ActionIcon, Button, Switch } from '@mantine/core';
import { IconCopy } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { leftOutNote } from '#shared/indicators/reading.ts';
import { formatCount } from '#web/lib/format.ts';
import { showNotice } from '#web/ui/notice.tsx';
import type { Indicator, MentionsByType } from './by-type.ts';
import classes from './mentions.module.css';
import { LongList, Section } from './section.tsx';
import { indicatorLabel } from './wording.ts';

async function copy(lines: string[], leftOut = 0): Promise<void> {
  try {
    await navigator.clipboard.writeText(lines.join('\n'));
    const copied = lines.length === 1 ? 'Copied.' : `Copied ${formatCount(lines.length)} indicators.`;
    showNotice(
      leftOut > 0 ? { message: `${copied} ${leftOutNote(leftOut)}` } : { message: copied, seconds: 3 },
    );
  } catch {
    // Browsers offer the clipboard only over HTTPS and on localhost.
    showNotice({ message: 'The browser refused to copy. Select the text instead.', failed: true });
  }
}

/** An indicator is text, and never a link. */
export function Indicators({
  indicators,
  doubtful,
}: Pick<MentionsByType, 'indicators' | 'doubtful'>): ReactNode {
  const [isDefanged, setDefanged] = useState(true);
  const textOf = ({ value, defanged }: Indicator): string => (isDefanged ? defanged : value);

  const defangSwitch = (
    <Switch label="Defanged" checked={isDefanged} onChange={({ target }) => setDefanged(target.checked)} />
  );
  const row = (indicator: Indicator): ReactNode => (
    <li key={`${indicator.type} ${indicator.value}`} className={classes.spread}>
      <div>
        <p className={classes.note}>{indicatorLabel(indicator)}</p>
        <code>{textOf(indicator)}</code>
        {indicator.doubt && <p className={classes.note}>{indicator.doubt}</p>}
      </div>
      <ActionIcon
        variant="default"
        aria-label={`Copy ${textOf(indicator)}`}
        onClick={() => copy([textOf(indicator)])}
      >
        <IconCopy size={14} aria-hidden />
      </ActionIcon>
    </li>
  );

  return (
    <>
      <Section title="Indicators" count={indicators.length}>
        <div className={classes.spread}>
          {defangSwitch}
          <Button variant="default" size="xs" onClick={() => copy(indicators.map(textOf), doubtful.length)}>
            Copy all
          </Button>
        </div>
        <LongList items={indicators}>{row}</LongList>
      </Section>
      <Section title="Doubtful values" count={doubtful.length}>
        <p className={classes.note}>
          These are left out of exports and Copy all. To make one count, defang it in the article
          (update[.]pl), or write it whole on one line. Give a hash its label (MD5, SHA-256).
        </p>
        {indicators.length === 0 && defangSwitch}
        <LongList items={doubtful}>{row}</LongList>
      </Section>
    </>
  );
}
