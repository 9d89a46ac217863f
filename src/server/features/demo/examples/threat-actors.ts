import type { ArticleText } from './example.ts';

/** The groups, their tools, and the states of Veldora and Ostrane are invented. */
export const THREAT_ACTORS: ArticleText[] = [
  {
    title: 'Paper Moth (example)',
    subSection: 'ransomware',
    daysOld: 1,
    countries: ['DE', 'GB', 'US'],
    references: [{ title: 'A year of Paper Moth (example)', url: 'https://example.com/research/paper-moth' }],
    tags: ['Manufacturing Sector', 'Law Sector', 'Financial Sector'],
    context:
      'The most active group in our victim feed this quarter. It has turned from clinics to freight and manufacturing, which brings it close to our suppliers.',
    knownAssociates: 'Buys access from Loose Latch. Several affiliates came from Cinder Lock.',
    geoRelevance: 'Western Europe and North America.',
    overview:
      'A ransomware service with about a dozen affiliates. It steals data first, destroys backups, and encrypts at weekends, typically four days after entry.',
    malware: `- **MothLock**, the encryptor, runs as C:\\ProgramData\\moth_svc.exe and spreads through \\\\host\\ADMIN$.
- **Silkline**, a tunnel, hides in a scheduled task named \`SyncHealth\`.`,
    attackVectors:
      'Exploits VPN gateways (T1190), lately by CVE-2099-10417, and uses stolen accounts (T1078) before encrypting (T1486).',
    threatAssessment:
      'An attack on a key supplier is likely within six months. A direct attack is a realistic possibility until our gateways are patched.',
    recommendations:
      '1. Patch Corvane gateways.\n2. Test a restore from offline backups.\n3. Ask our five main carriers how they would work without their systems.',
    appendices: `| Type | Indicator |
| --- | --- |
| Addresses | 203.0.113.24, 203.0.113.87 |
| Domain | sync.mothline[.]example |
| Download | hxxps://files.mothline[.]example/silkline.bin |
| Contact | desk[@]mothline[.]example |
| SHA-256 | 7d3a91c05be648f2a0c7d19e4b6f8352c1e09a7d54b3f6281d0c9e8a7b645f30 |`,
  },
  {
    title: 'Cinder Lock (example)',
    subSection: 'ransomware',
    daysOld: 3,
    tags: ['Agriculture Sector', 'Manufacturing Sector'],
    draft: true,
    context: 'An older group that has begun to post victims again after a free decryptor hurt its business.',
    knownAssociates: 'Lost affiliates to Paper Moth.',
    geoRelevance: 'Farming regions of Europe and South America.',
    overview: "Times its attacks on food producers for the harvest, when a day's stoppage costs most.",
    malware: 'Cinder 3, which the decryptor cannot undo.',
    attackVectors: 'Exposed remote desktops (T1133) and password spraying (T1110.003).',
    threatAssessment:
      'Unlikely to reach us directly. Its recent claims may recycle old data; we are checking.',
    recommendations: 'Confirm that no site exposes remote desktop services.',
    appendices: 'Address: 192.0.2.140',
  },
  {
    title: 'Brass Lantern (example)',
    subSection: 'financial-crime',
    daysOld: 5,
    tags: ['Financial Sector', 'Law Sector'],
    context:
      "A fraud crew that diverts supplier payments, and the likely author of this month's invoice phishing.",
    knownAssociates: 'Launders through the Saltgate Network.',
    geoRelevance: 'Worldwide, wherever invoices are in English.',
    overview:
      "Reads a supplier's mailbox for weeks, then sends new bank details just before a large invoice falls due.",
    malware: "The Wickframe phishing kit; no malware on the victim's machine.",
    attackVectors: 'Phishing links (T1566.002), session theft (T1539) and mail forwarding rules (T1114.003).',
    threatAssessment:
      'Further attempts are almost certain. Call-back checks have stopped both that we know of.',
    recommendations: 'Keep call-backs mandatory, and alert on new forwarding rules.',
    appendices: 'Domain: invoices-portal[.]example\nAddress: 198.51.100.61',
  },
  {
    title: 'Saltgate Network (example)',
    subSection: 'organised-crime',
    daysOld: 12,
    tags: ['Manufacturing Sector', 'Agriculture Sector'],
    context: 'A cargo theft ring that collects high-value loads with forged paperwork.',
    knownAssociates: 'Shares money mules with Brass Lantern.',
    geoRelevance: 'Ports and freight corridors in Veldora.',
    overview:
      'Poses as a haulier on freight exchanges, wins a load, and vanishes with it. Insiders supply the collection codes.',
    malware: 'Commodity password stealers, used against freight brokers.',
    attackVectors: 'Cloned carrier identities, bribed depot staff and tracker jammers.',
    threatAssessment:
      'Loss of a shipment is a realistic possibility this year, most of all on subcontracted routes.',
    recommendations: 'Forbid onward subcontracting, and check drivers against the booking at the gate.',
    appendices: 'Domain: averly-haulage[.]example',
  },
  {
    title: 'Loose Latch (example)',
    subSection: 'opportunist',
    daysOld: 8,
    tags: ['Government Sector', 'Manufacturing Sector', 'Agriculture Sector'],
    context: 'An access broker that scans for newly disclosed flaws and sells whatever it gets into.',
    knownAssociates: 'Sells to Paper Moth and Hollow Tide.',
    geoRelevance: 'No regional preference.',
    overview:
      'Probably one or two people. They adopt public exploits within a day, and sell access within two weeks.',
    malware: 'The Latchkey web shell.',
    attackVectors: 'Mass scanning (T1595), then a web shell (T1505.003).',
    threatAssessment:
      'We are scanned daily. Compromise is likely only where an exposed system stays unpatched for over 48 hours.',
    recommendations: 'Keep the list of exposed systems current, and patch those first.',
    appendices: 'Scanners: 192.0.2.17, 192.0.2.18',
  },
  {
    title: 'Slate Heron (example)',
    subSection: 'state-sponsored',
    daysOld: 6,
    tags: ['Government Sector', 'Manufacturing Sector'],
    context:
      "An espionage unit, assessed with moderate confidence to work for Ostrane's military intelligence.",
    knownAssociates: 'Shares servers with Static Choir.',
    geoRelevance: 'Energy and engineering firms that trade with Veldora.',
    overview:
      'Befriends engineers with job offers, then sends a trapped skills test. It has stayed in networks for over a year.',
    malware: 'Reedpipe (backdoor) and Wader (document collector).',
    attackVectors: 'Messages on career sites (T1566.003) and DLL side-loading (T1574.001).',
    threatAssessment: 'Our grid projects make an approach to staff likely. It seeks designs, not disruption.',
    recommendations: 'Brief the engineering teams, and make approaches easy to report without blame.',
    appendices: 'Domain: careers.northlight[.]example\nAddress: 2001:db8:4::21',
  },
  {
    title: 'Static Choir (example)',
    subSection: 'state-alligned',
    daysOld: 10,
    tags: ['Government Sector', 'Financial Sector'],
    context:
      "Volunteers who flood websites in support of Ostrane's government, without being formally part of it.",
    knownAssociates: 'Promoted by channels that also serve Slate Heron.',
    geoRelevance: 'Countries that back sanctions on Ostrane.',
    overview: 'Posts a daily list of targets, and claims far more outages than it causes.',
    malware: 'Descant, a flooding tool that volunteers run.',
    attackVectors: 'Floods of web requests (T1499) and occasional defacement.',
    threatAssessment:
      'Short outages of public sites are likely around the summit. Lasting harm is highly unlikely.',
    recommendations: 'Keep public sites behind flood protection, and agree a holding statement.',
    appendices: 'Target lists: descant-board[.]example',
  },
  {
    title: 'Northern Ridge Front (example)',
    subSection: 'terrorism',
    daysOld: 20,
    tags: ['Government Sector', 'Manufacturing Sector'],
    context: 'A separatist group that sabotages power and rail lines in northern Veldora.',
    knownAssociates: 'Buys supplies through smugglers tied to the Saltgate Network.',
    geoRelevance: 'Within 80 km of the Ostrane border.',
    overview:
      'About 200 members in small cells. It attacks unstaffed infrastructure at night, and has not targeted foreigners.',
    malware: 'None known.',
    attackVectors: 'Arson and sabotage.',
    threatAssessment:
      'Harm to staff is unlikely. Power cuts at our northern depot are a realistic possibility before the election.',
    recommendations: "Avoid night travel in the north, and hold a week's generator fuel.",
    appendices: 'Seven incidents in twelve months, none with casualties.',
  },
  {
    title: 'Kessary Boatmen (example)',
    subSection: 'kidnapping-hijacking',
    daysOld: 16,
    tags: ['Manufacturing Sector', 'Agriculture Sector'],
    context: 'Gangs that board slow ships in the Kessary Strait and hold crews for ransom.',
    knownAssociates: 'Financed by coastal fuel smugglers.',
    geoRelevance: "The strait's southern approach, up to 60 nautical miles out.",
    overview: 'Most active in calm seas. Crews have been held for five weeks on average.',
    malware: 'None; they choose ships from public tracking data.',
    attackVectors: 'Night approaches in fast boats.',
    threatAssessment:
      'A boarding of a ship with our cargo is unlikely, but delays and surcharges are almost certain.',
    recommendations: 'Book carriers that join escorted convoys, and review our crisis plan.',
    appendices: 'Nine approaches and two boardings this year.',
  },
  {
    title: 'Third of May Brigades (example)',
    subSection: 'political-violence',
    daysOld: 13,
    tags: ['Government Sector', 'Financial Sector', 'Law Sector'],
    context:
      'Street groups that attach themselves to peaceful protests in Port Averly and damage banks and offices.',
    knownAssociates: 'No formal ties to any party.',
    geoRelevance: "Port Averly's financial district.",
    overview: "Leaderless, and able to gather a few hundred people at a day's notice.",
    malware: 'None known.',
    attackVectors: "Vandalism, lobby occupations and publishing executives' addresses.",
    threatAssessment:
      'Damage to premises on the march route is likely during the summit. Staff are at risk mainly as bystanders.',
    recommendations: 'Work from home on summit days, and remove signs at street level.',
    appendices: 'Our office is 200 m from the usual route.',
  },
];
