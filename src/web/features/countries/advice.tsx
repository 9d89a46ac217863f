import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Advice, Government } from '#shared/api/advice.ts';
import { webLink } from '#shared/web-link.ts';
import { writtenDate } from '#shared/written-dates.ts';
import classes from './advice.module.css';
import { Note } from './rows.tsx';

export const GOVERNMENTS: readonly { value: Government; label: string }[] = [
  { value: 'uk', label: 'United Kingdom' },
  { value: 'us', label: 'United States' },
  { value: 'canada', label: 'Canada' },
  { value: 'australia', label: 'Australia' },
];

export const LEVEL_NAMES: Readonly<Record<number, string>> = {
  1: 'Normal precautions',
  2: 'Increased caution',
  3: 'Essential travel only',
  4: 'Do not travel',
};

export const NO_ADVICE = 'No advice has been collected for this country. That does not mean it is safe.';

export function governmentName(government: Government): string {
  return GOVERNMENTS.find(({ value }) => value === government)?.label ?? government;
}

export function strictestLevels(advice: readonly Advice[]): Map<string, number> {
  const levels = new Map<string, number>();
  for (const { country, level } of advice) levels.set(country, Math.max(level, levels.get(country) ?? 0));
  return levels;
}

/** Without a level it is blank, which means no advice. */
export function LevelChip({ level }: { level?: number }): ReactNode {
  return (
    <span
      className={`${classes.level} ${classes.chip}`}
      data-level={level}
      title={level ? `Level ${level} of 4` : undefined}
    >
      {level}
    </span>
  );
}

function Statement({ advice }: { advice: Advice }): ReactNode {
  const link = webLink(advice.link);
  return (
    <>
      <dd className={classes.wording}>
        <LevelChip level={advice.level} />
        {advice.wording}
      </dd>
      {advice.regional && <dd>Stricter in some regions</dd>}
      {advice.updatedAt && <dd>Updated {writtenDate(advice.updatedAt.slice(0, 10))}</dd>}
      {link && (
        <dd data-screen-only>
          <Anchor
            href={link}
            target="_blank"
            rel="noopener noreferrer"
            inherit
            aria-label={`Read in full: ${governmentName(advice.government)}`}
          >
            Read in full
          </Anchor>
        </dd>
      )}
    </>
  );
}

/** The four governments side by side. */
export function GovernmentAdvice({ advice }: { advice: Advice[] }): ReactNode {
  if (advice.length === 0) return <Note>{NO_ADVICE}</Note>;
  return (
    <div className={classes.frame}>
      <dl className={classes.governments}>
        {GOVERNMENTS.map(({ value, label }) => {
          const stated = advice.find(({ government }) => government === value);
          return (
            <div key={value}>
              <dt>{label}</dt>
              {stated ? <Statement advice={stated} /> : <dd>No advice collected</dd>}
            </div>
          );
        })}
      </dl>
    </div>
  );
}
