import type { ReactNode } from 'react';
import type { ReferenceKind } from '#shared/api/mentions.ts';
import { usePortal } from '#web/lib/use-portal.ts';
import type { MentionsByType } from './by-type.ts';
import classes from './mentions.module.css';

const MISSING_LABELS: Record<ReferenceKind, string> = {
  kev: 'exploited CVEs (CISA KEV)',
  epss: 'EPSS scores',
  attack: 'ATT&CK techniques',
  galaxy: 'actor names (MISP galaxy)',
};

/** ATT&CK's licence asks for these words with every copy. */
const ATTACK_NOTICE =
  'MITRE ATT&CK®: © 2025 The MITRE Corporation. This work is reproduced and distributed with the permission of The MITRE Corporation.';

const inWords = new Intl.ListFormat('en-GB');

export function MissingData({ missing }: { missing: ReferenceKind[] }): ReactNode {
  if (missing.length === 0) return null;
  return (
    <div className={classes.section}>
      <p className={classes.note}>
        Reference data not collected yet: {inWords.format(missing.map((kind) => MISSING_LABELS[kind]))}. An
        admin can collect or upload it under Sources.
      </p>
    </div>
  );
}

/** Credits only the publishers whose data is on show. */
export function Credits({
  cves,
  techniques,
  actors,
}: Omit<MentionsByType, 'indicators' | 'doubtful'>): ReactNode {
  const isDemo = usePortal().data?.demo;
  const actorSources = actors.flatMap(({ entries }) => entries);
  const showsAttack =
    techniques.some(({ name }) => name !== null) ||
    actorSources.some(({ source }) => source.includes('ATT&CK'));

  const cveCredits = [
    cves.some(({ exploited }) => exploited !== null) && 'Exploitation: CISA KEV.',
    cves.some(({ epss }) => epss !== null) && 'EPSS, the chance of exploitation within 30 days: FIRST.',
    cves.some(({ cvss }) => cvss !== null) && 'CVSS: CVE® records, © The MITRE Corporation.',
  ];
  const credits = [
    ...(isDemo ? [cves.length > 0 && 'What is said of these CVEs is invented.'] : cveCredits),
    showsAttack && ATTACK_NOTICE,
  ].filter(Boolean);
  if (credits.length === 0) return null;
  return (
    <div className={classes.section}>
      <p className={classes.credits}>{credits.join(' ')}</p>
    </div>
  );
}
