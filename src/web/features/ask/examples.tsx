import type { ReactNode } from 'react';
import { usePortal } from '#web/lib/use-portal.ts';
import classes from './ask.module.css';

const REAL = { actor: 'Cozy Bear', group: 'LockBit', cve: 'CVE-2024-3400' };
/** The demo holds only invented names. */
const DEMO = { actor: 'Slate Heron', group: 'Paper Moth', cve: 'CVE-2099-10417' };

export function Examples({ onPick }: { onPick: (question: string) => void }): ReactNode {
  const { actor, group, cve } = usePortal().data?.demo ? DEMO : REAL;
  const examples = [
    'What changed since yesterday?',
    'Has any supplier been hit?',
    `What do we know about ${actor}?`,
    `Is ${cve} exploited, and have we covered it?`,
    'Is it safe to travel to Nigeria?',
    'Any earthquakes in Japan this week?',
    `Who has ${group} claimed this month?`,
  ];
  return (
    <div className={classes.examples}>
      <p>
        Ask about a country, an actor, a CVE, a company or recent events. Each question is answered by itself,
        with its sources.
      </p>
      {examples.map((example) => (
        <button key={example} type="button" onClick={() => onPick(example)}>
          {example}
        </button>
      ))}
    </div>
  );
}
