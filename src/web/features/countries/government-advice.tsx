import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Advice } from '#shared/api/advice.ts';
import { webLink } from '#shared/web-link.ts';
import { writtenDate } from '#shared/written-dates.ts';
import classes from './advice.module.css';
import { GOVERNMENTS, governmentName } from './advice-levels.ts';
import { LevelChip } from './level-chip.tsx';
import { Note } from './rows.tsx';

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
  if (advice.length === 0)
    return <Note>No advice has been collected for this country. That does not mean it is safe.</Note>;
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
