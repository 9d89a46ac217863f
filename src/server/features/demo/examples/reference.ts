import type { Portal } from '#server/platform/portal.ts';
import { DAY, timestamp } from '#server/platform/time.ts';
import type { ExploitedCve, ReferenceRow } from '#server/sources/reference-set.ts';
import { replaceSet } from '../../collector/index.ts';

const SCORES: Record<string, [score: number, percentile: number]> = {
  'CVE-2099-10417': [0.943, 0.999],
  'CVE-2099-20933': [0.612, 0.982],
  'CVE-2099-20934': [0.087, 0.921],
  'CVE-2099-31208': [0.004, 0.594],
  'CVE-2099-40072': [0.031, 0.862],
};

/** Two of them share "Marsh Wader", to show an ambiguous name. */
const THREAT_ACTORS = {
  'Slate Heron': ['Marsh Wader', 'EX-2041'],
  'Static Choir': ['Marsh Wader', 'White Noise Crew'],
  'Brass Lantern': ['Copper Wick', 'EX-1187'],
  'Loose Latch': ['EX-3302'],
};

const RANSOMWARE_GROUPS = {
  'Paper Moth': ['Silverfish Locker', 'EX-0954'],
  'Cinder Lock': ['Ashbolt'],
};

/** The ids, names and tactics are ATT&CK's own. */
const TECHNIQUES: Record<string, [name: string, ...tactics: string[]]> = {
  T1078: ['Valid Accounts', 'initial-access', 'persistence', 'privilege-escalation', 'stealth'],
  'T1110.003': ['Password Spraying', 'credential-access'],
  'T1114.003': ['Email Forwarding Rule', 'collection'],
  T1133: ['External Remote Services', 'initial-access', 'persistence'],
  T1190: ['Exploit Public-Facing Application', 'initial-access'],
  T1486: ['Data Encrypted for Impact', 'impact'],
  T1499: ['Endpoint Denial of Service', 'impact'],
  'T1505.003': ['Web Shell', 'persistence'],
  T1539: ['Steal Web Session Cookie', 'credential-access'],
  'T1566.002': ['Spearphishing Link', 'initial-access'],
  'T1566.003': ['Spearphishing via Service', 'initial-access'],
  'T1574.001': ['DLL', 'execution', 'stealth'],
  T1595: ['Active Scanning', 'reconnaissance'],
};

/** Context for what the example articles mention. All but the techniques is invented. */
export async function addExampleReference(references: Portal, older: ExploitedCve[]): Promise<void> {
  const known = exploited('CVE-2099-20933', 'Ledgerwick', 'Transfer', {
    flaw: 'file disclosure',
    ransomware: false,
    daysOld: 4,
  });
  const fresh = exploited('CVE-2099-10417', 'Corvane', 'Gateway VPN', {
    flaw: 'sign-in bypass',
    ransomware: true,
    daysOld: 1,
  });
  const first = [known, ...older.map((entry) => ({ key: entry.cve, entry }))];
  // The first catalogue raises only quiet alerts, so a second one is stored to raise a loud one.
  await replaceSet(references, { name: 'kev', rows: first });
  await replaceSet(references, { name: 'kev', rows: [...first, fresh] });
  await replaceSet(references, {
    name: 'epss',
    rows: Object.entries(SCORES).map(([key, entry]) => ({ key, entry })),
  });
  await replaceSet(references, {
    name: 'techniques',
    rows: Object.entries(TECHNIQUES).map(([key, [name, ...tactics]]) => ({ key, entry: { name, tactics } })),
  });
  await replaceSet(references, { name: 'threat-actors', rows: actors(THREAT_ACTORS) });
  await replaceSet(references, { name: 'ransomware-groups', rows: actors(RANSOMWARE_GROUPS) });
}

function exploited(
  cve: string,
  vendor: string,
  product: string,
  { flaw, ransomware, daysOld }: { flaw: string; ransomware: boolean; daysOld: number },
): ReferenceRow<'kev'> {
  const day = (fromToday: number): string => timestamp(fromToday * DAY).slice(0, 10);
  const name = `${vendor} ${product} ${flaw} (example)`;
  const description = 'An invented flaw in an invented product.';
  const entry = {
    cve,
    vendor,
    product,
    name,
    description,
    requiredAction:
      'Install the update, or take the product off the internet until you can. (Invented example.)',
    dateAdded: day(-daysOld),
    dueDate: day(21 - daysOld),
    ransomware,
  };
  return { key: cve, entry };
}

function actors(names: Record<string, string[]>): ReferenceRow<'threat-actors'>[] {
  return Object.entries(names).map(([name, otherNames]) => ({
    key: name,
    entry: { name, otherNames, source: 'Example Actor Directory' },
  }));
}
