import type { ReactNode } from 'react';
import { formatDate } from '#web/lib/format.ts';
import { Badge } from '#web/ui/badge.tsx';
import type { MentionOf } from './mention-of.ts';
import classes from './mentions.module.css';
import { Section } from './section.tsx';

type Cve = MentionOf<'cve'>;

/** Cut, not rounded: a score below 1 must not read as a certainty. */
const percent = new Intl.NumberFormat('en-GB', {
  style: 'percent',
  maximumSignificantDigits: 3,
  roundingMode: 'trunc',
});

function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

function Vulnerability({ cve }: { cve: Cve }): ReactNode {
  const { value, name, exploited, ransomware, dueDate, epss, epssPercentile, cvss } = cve;
  return (
    <li>
      <div className={classes.line}>
        <strong>{value}</strong>
        {exploited && <Badge tone="error">Known exploited</Badge>}
        {ransomware && <Badge tone="warning">Used by ransomware</Badge>}
      </div>
      {name && <p>{name}</p>}
      {exploited === false && <p className={classes.note}>Not in CISA's catalogue of exploited CVEs.</p>}
      <dl className={classes.facts}>
        {dueDate && <Fact name="CISA due date">{formatDate(dueDate)}</Fact>}
        {epss !== null && (
          <Fact name="EPSS">
            {percent.format(epss)}
            {epssPercentile !== null && (
              <span className={classes.note}> · above {percent.format(epssPercentile)} of CVEs</span>
            )}
          </Fact>
        )}
        {cvss !== null && <Fact name="CVSS">{cvss.toFixed(1)}</Fact>}
      </dl>
    </li>
  );
}

function byUrgency(one: Cve, other: Cve): number {
  return Number(other.exploited) - Number(one.exploited) || (other.epss ?? 0) - (one.epss ?? 0);
}

export function Vulnerabilities({ cves }: { cves: Cve[] }): ReactNode {
  return (
    <Section title="Vulnerabilities" count={cves.length}>
      <ul className={classes.list}>
        {cves.toSorted(byUrgency).map((cve) => (
          <Vulnerability key={cve.value} cve={cve} />
        ))}
      </ul>
    </Section>
  );
}
