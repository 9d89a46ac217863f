import type { ArticleText } from './example.ts';

/** Veldora, Ostrane, Port Averly and the Kessary Strait are invented. */
export const GEO_POLITICAL: ArticleText[] = [
  {
    title: 'Veldora: country profile (example)',
    subSection: 'country-profiles',
    daysOld: 18,
    tags: ['Government Sector', 'Financial Sector', 'Manufacturing Sector'],
    executiveSummary:
      'Veldora is a stable parliamentary republic of 14 million people, and home to our regional office and one depot. Politics are noisy, but contracts are honoured.',
    threatAssessment: 'Moderate overall: low in the capital, Port Averly, and high near the northern border.',
    body: {
      political:
        'The coalition has split and an early election is due. Both main parties favour foreign investment.',
      economic:
        'Shipping and engineering lead exports. Inflation is 9%, and large currency transfers now need approval.',
      social: 'Housing costs drive frequent protests, nearly all peaceful.',
      technological:
        'Networks are good, but all foreign traffic depends on two cables that land on one beach.',
      environmental: 'River floods close the northern railway for about a week in most years.',
      legal: 'Courts are independent and slow. Personal data must be stored in the country.',
    },
    conclusion: 'Suitable for continued investment, with a second route for both freight and data.',
    appendices: 'Sites: Port Averly office (120 staff), northern depot (35 staff).',
  },
  {
    title: 'Ostrane: threat to staff and operations (example)',
    subSection: 'country-threat-assessment',
    daysOld: 4,
    tags: ['Government Sector', 'Law Sector', 'Financial Sector'],
    executiveSummary:
      'Conditions have worsened since fuel subsidies were cut. We advise essential travel only for the next three months.',
    threatAssessment:
      'High. Disruptive unrest is likely, and the detention of a business visitor is a realistic possibility.',
    body: {
      political: 'The government is answering protests with curfews, and blames foreign interference.',
      economic: 'Fuel prices have doubled, and customers are paying late.',
      social: 'Protests have spread to three cities and now include transport unions.',
      technological: 'Mobile data is cut during unrest. Assume that devices are copied at the border.',
      environmental: 'A dry year has reduced hydropower, bringing daily cuts.',
      legal: 'A new secrecy law could treat market research as espionage.',
    },
    conclusion: "Require a director's approval for travel, issue clean devices, and review in 30 days.",
    appendices: 'We would stop all travel if the airport closed or a foreign employee were detained.',
  },
  {
    title: 'Kessary Strait: exposure of our supply routes (example)',
    subSection: 'supply-chain-assessment',
    daysOld: 2,
    tags: ['Manufacturing Sector', 'Agriculture Sector'],
    executiveSummary:
      "A third of our inbound components pass through the strait. Rerouting adds twelve days, and we hold nine days' stock of two critical parts.",
    threatAssessment:
      'Delays are almost certain this quarter. A full closure is unlikely, but would stop a production line in its second week.',
    body: {
      political: 'Veldora and Ostrane dispute the channel, which prevents joint patrols.',
      economic: 'Insurance surcharges have raised the cost of a container by 18%.',
      social: "Seafarers' unions may let crews refuse the passage.",
      technological: 'Positioning signals are often jammed at the southern entrance.',
      environmental: 'Calm seas over the next two months favour the Kessary Boatmen.',
      legal: 'Our contracts pass war-risk surcharges to us, and exclude losses from delay.',
    },
    conclusion: "Raise stock of both parts to 25 days now, and qualify a second supplier by the year's end.",
    appendices: `| Critical part | Days of stock | Delay if rerouted |
| --- | ---: | ---: |
| Drive controllers | 9 | 12 |
| Sealed bearings | 9 | 12 |`,
  },
  {
    title: 'Approaches to engineers at trade fairs (example)',
    subSection: 'corporate-espionage',
    daysOld: 11,
    tlp: 'RED',
    tags: ['Manufacturing Sector', 'Law Sector'],
    executiveSummary:
      'Three of our engineers were offered paid consultations after one trade fair. The questions concerned unreleased designs.',
    threatAssessment:
      "A coordinated effort is likely. Its methods resemble Slate Heron's, but we have low confidence in that link.",
    body: {
      political: 'Ostrane has made home-built grid equipment a national goal.',
      economic: 'The designs represent about four years of research.',
      social: 'The approaches used flattery and shared university ties, not pressure.',
      technological: 'Follow-up messages linked to careers.northlight[.]example.',
      environmental: 'New efficiency rules make our low-loss designs more valuable.',
      legal: 'Sharing the designs would breach export controls, even unknowingly.',
    },
    conclusion: 'Brief staff before each fair, and thank the three who reported the approaches.',
    appendices: 'All three offers came within ten days of the fair.',
  },
  {
    title: 'Export licences for battery minerals (example)',
    subSection: 'other',
    daysOld: 7,
    tags: ['Manufacturing Sector', 'Financial Sector', 'Government Sector'],
    executiveSummary:
      'Several producers will require export licences from next month. We buy no minerals directly, but two of our suppliers do.',
    threatAssessment: 'Price rises are likely; shortages are unlikely before next year.',
    body: {
      political: 'Producers want refining to move onshore.',
      economic: 'Suppliers expect cell prices to rise by 6 to 10%.',
      social: 'Mining communities broadly support the measure.',
      technological: 'Other cell chemistries would take 18 months to qualify.',
      environmental: 'Stricter rules on mine waste may further limit output.',
      legal: 'Our fixed prices lapse if the law changes.',
    },
    conclusion: 'Ask both suppliers for their licence status before we renew.',
    appendices: 'Cells make up 4% of our spending on components.',
  },
  {
    title: 'Port Averly trade summit (example)',
    subSection: 'upcoming-events',
    daysOld: 0,
    daysAhead: 21,
    tlp: 'GREEN',
    tags: ['Government Sector', 'Financial Sector', 'Law Sector'],
    executiveSummary:
      'A two-day summit in three weeks will close the district around our office. Large protests are planned for its first day.',
    threatAssessment:
      "Travel disruption is almost certain, and damage to property likely. Static Choir will probably attack attendees' websites.",
    body: {
      political: "Sanctions on Ostrane head the agenda, a week before Veldora's election.",
      economic: 'Hotels are full, and the port will limit lorry movements.',
      social: 'Organisers expect 40,000 marchers. The Third of May Brigades have said that they will attend.',
      technological: 'Mobile networks may be congested or restricted near the venue.',
      environmental: 'Heavy rain is common at this time of year and could lower turnout.',
      legal: 'Police may search anyone inside the security zone; staff must carry identification.',
    },
    conclusion: 'Close the office for both days, move visits, and test the staff alert list a week before.',
    appendices: 'Road closures start at 18:00 on the evening before.',
  },
  {
    title: 'Veldora’s early election (example)',
    subSection: 'upcoming-events',
    daysOld: 1,
    daysAhead: 28,
    tags: ['Government Sector', 'Financial Sector'],
    draft: true,
    executiveSummary:
      'Polls are too close to call, and a result may take a week. We expect no change to the rules for foreign firms.',
    threatAssessment:
      'Low in the capital. Sabotage in the north is a realistic possibility in the final week.',
    body: {
      political: 'Neither main party can govern alone.',
      economic: 'Currency controls will stay until a government forms.',
      social: 'Rallies are planned for each weekend.',
      technological: 'Forged recordings of candidates are circulating.',
      environmental: 'Floods could delay voting in two provinces.',
      legal: 'A recount is automatic if the margin is under 0.5%.',
    },
    conclusion: 'Keep normal operations, and pause travel to the north for polling week.',
    appendices: 'Awaiting comments from the regional office.',
  },
];
