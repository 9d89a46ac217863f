import type { Citation } from '#shared/api/ask.ts';

/** One line of an answer: a fact or a quoted passage. */
export interface Fact {
  text: string;
  /** Absent where there is no document to open. The text then names its source, or says what is missing. */
  citation?: Citation;
}

/** What was retrieved for a question, best first. It is empty when the portal has nothing. */
export type Findings = Fact[];
