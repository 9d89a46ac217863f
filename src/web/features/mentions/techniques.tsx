import type { ReactNode } from 'react';
import type { Technique } from './by-type.ts';
import classes from './mentions.module.css';
import { Section } from './section.tsx';
import { tacticName } from './wording.ts';

/** In the order of an attack. A tactic that ATT&CK adds later comes after these. */
const TACTICS = [
  'reconnaissance',
  'resource-development',
  'initial-access',
  'execution',
  'persistence',
  'privilege-escalation',
  'defense-evasion',
  'stealth',
  'defense-impairment',
  'credential-access',
  'discovery',
  'lateral-movement',
  'collection',
  'command-and-control',
  'exfiltration',
  'impact',
];

/** A technique is listed under each of its tactics. */
function byTactic(techniques: Technique[]): { heading: string; members: Technique[] }[] {
  const tactics = new Set([...TACTICS, ...techniques.flatMap((technique) => technique.tactics)]);
  const groups = [...tactics].map((tactic) => ({
    heading: tacticName(tactic),
    members: techniques.filter((technique) => technique.tactics.includes(tactic)),
  }));
  const unplaced = techniques.filter((technique) => technique.tactics.length === 0);
  return [...groups, { heading: 'Tactic not known', members: unplaced }].filter(
    ({ members }) => members.length > 0,
  );
}

export function Techniques({ techniques }: { techniques: Technique[] }): ReactNode {
  return (
    <Section title="ATT&CK techniques" count={techniques.length}>
      {byTactic(techniques).map(({ heading, members }) => (
        <div key={heading}>
          <h4>{heading}</h4>
          <ul className={classes.pairs}>
            {members.map(({ value, name }) => (
              <li key={value}>
                {name} <span className={name ? classes.note : undefined}>{value}</span>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </Section>
  );
}
