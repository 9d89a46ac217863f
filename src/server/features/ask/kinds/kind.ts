import type { Platform } from '#server/platform/platform.ts';
import type { Reader } from '#server/platform/reader.ts';
import type { Findings } from '../findings.ts';
import type { Question } from '../reading/question.ts';

export interface Asking {
  platform: Platform;
  reader: Reader;
  question: Question;
}

/** Gives null for a question that is not of its kind. */
export type Kind = (asking: Asking) => Promise<Findings | null>;
