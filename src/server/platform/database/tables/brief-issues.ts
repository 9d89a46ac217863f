import type { Tlp } from '#shared/tlp.ts';

export interface BriefIssueTables {
  /** Who is mailed each issue. They need no account. */
  mailing_list: { id: string; email: string; addedAt: string; addedBy: string };
  brief_issues: {
    number: number;
    /** From the request that issued it, so that a repeat issues nothing more. */
    id: string;
    tlp: Tlp;
    issuerId: string;
    /** The frozen issue, as JSON. Null once it is withdrawn: the row stays, so that its number is not used again. */
    data: string | null;
  };
  /** An issue's line about an article, as JSON. It goes when the article is purged. */
  brief_issue_articles: { number: number; articleSeq: number; frozen: string };
}
