import type { ReactNode } from 'react';
import { writtenDate } from '#shared/written-dates.ts';
import { Badge } from '#web/ui/badge.tsx';
import type { Cve } from './by-type.ts';
import classes from './mentions.module.css';
import { LongList, Section } from './section.tsx';
import { percent } from './wording.ts';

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
      <strong>{value}</strong>
      <div className={classes.line}>
        {exploited && <Badge tone="error">Known exploited</Badge>}
        {ransomware && <Badge tone="warning">Used by ransomware</Badge>}
      </div>
      {name && <p>{name}</p>}
      {exploited === false && <p className={classes.note}>Not in CISA's catalogue of exploited CVEs.</p>}
      <dl className={classes.facts}>
        {dueDate && <Fact name="CISA due date">{writtenDate(dueDate)}</Fact>}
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

export function Vulnerabilities({ cves }: { cves: Cve[] }): ReactNode {
  return (
    <Section title="Vulnerabilities" count={cves.length}>
      <LongList items={cves}>{(cve) => <Vulnerability key={cve.value} cve={cve} />}</LongList>
    </Section>
  );
}
