import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { ActorEntry, ActorFacts } from '#shared/api/mentions.ts';
import { writtenDate } from '#shared/written-dates.ts';
import { Badge } from '#web/ui/badge.tsx';
import type { Actor } from './by-type.ts';
import classes from './mentions.module.css';
import { LongList, Section } from './section.tsx';

function Entry({ entry: { name, otherNames, source } }: { entry: ActorEntry }): ReactNode {
  return (
    <div className={classes.entry}>
      <p>
        <bdi>{name}</bdi>
        {otherNames.length > 0 && `, also known as ${otherNames.join(', ')}`}
      </p>
      <p className={classes.note}>Source: {source}</p>
    </div>
  );
}

function RecentVictims({ victims }: { victims: ActorFacts['recentVictims'] }): ReactNode {
  const groups = [...new Set(victims.map(({ group }) => group))];
  return groups.map((group) => (
    <div key={group}>
      <h4>
        Recent victims claimed by{' '}
        <Link to={`/ransom-victims?${new URLSearchParams({ group })}`}>{group}</Link>
      </h4>
      <ul className={classes.pairs}>
        {victims
          .filter((victim) => victim.group === group)
          .map(({ id, victim, date }) => (
            <li key={id}>
              <bdi>{victim}</bdi> <span className={classes.note}>{writtenDate(date.slice(0, 10))}</span>
            </li>
          ))}
      </ul>
    </div>
  ));
}

export function Actors({ actors }: { actors: Actor[] }): ReactNode {
  return (
    <Section title="Actors" count={actors.length}>
      <LongList items={actors}>
        {({ value, ambiguous, entries, recentVictims }) => (
          <li key={value}>
            <div className={classes.line}>
              <strong>{value}</strong>
              {ambiguous && <Badge tone="warning">Ambiguous</Badge>}
            </div>
            {ambiguous && <p className={classes.note}>Different actors go by this name.</p>}
            {entries.map((entry) => (
              <Entry key={JSON.stringify(entry)} entry={entry} />
            ))}
            <RecentVictims victims={recentVictims} />
          </li>
        )}
      </LongList>
    </Section>
  );
}
