/** In the order in which they are printed. */
export const ISSUE_SECTIONS = ['ours', 'cyber', 'world', 'analysis'] as const;
export type IssueSectionId = (typeof ISSUE_SECTIONS)[number];

export const ISSUE_SECTION_TITLES: Readonly<Record<IssueSectionId, string>> = {
  ours: 'What touched us',
  cyber: 'Cyber threats',
  world: 'World events and travel',
  analysis: 'Our analysis',
};

/** The most that an issue holds, so that it fits two pages. Texts are counted in characters. */
export const ISSUE_LIMITS = {
  title: 80,
  judgements: 5,
  /** Of all the judgements together. */
  judgementsText: 1000,
  /** In all sections together. */
  lines: 12,
  lineTitle: 130,
  lineDetail: 110,
  comment: 220,
  /** Named under each figure of "What we did". */
  examples: 3,
  example: 70,
} as const;

export function issueAddress(number: number): string {
  return `/briefs/${number}`;
}
