import { Refusal } from '#server/platform/refusal.ts';
import type { SpreadsheetOptions } from '#shared/api/imports.ts';
import { DECISIONS, type Decision } from '#shared/spreadsheets.ts';
import type { Question, Stored } from './identity/pairing.ts';
import type { Draft } from './layouts/layout.ts';

export interface Decided extends Question {
  draft: Draft;
  /** '7' for a text's row 7, and '2.7' for row 7 of a workbook's second sheet. */
  key: string;
  decision: Decision;
  /** The candidate that is updated. */
  chosen: Stored | undefined;
  answered: boolean;
}

/** An answer that no longer fits, as when its watch has been deleted since the preview, counts as none. */
export function decide(questions: Map<Draft, Question>, options: SpreadsheetOptions): Decided[] {
  const answers = new Map(options.answer?.map(readAnswer));
  const updated = new Set<Stored>();
  return [...questions].map(([draft, question]) => {
    const { sheet, sheetNumber, row } = draft.at;
    const key = sheet === undefined ? `${row}` : `${sheetNumber}.${row}`;
    const { decision = options.unanswered, id } = answers.get(key) ?? {};
    const meant = question.candidates.filter((watch) => id === undefined || watch.id === id);
    const chosen =
      decision === 'update' && meant.length === 1 ? meant.find((watch) => !updated.has(watch)) : undefined;
    if (chosen) updated.add(chosen);
    const given = decision === 'update' && !chosen ? undefined : decision;
    return {
      ...question,
      draft,
      key,
      decision: given ?? question.unanswered,
      chosen,
      answered: given !== undefined,
    };
  });
}

function readAnswer(answer: string): [key: string, { decision?: Decision; id?: string }] {
  const [, key, word, id] = /^([\d.]+)=(\w+)(?::(.+))?$/s.exec(answer) ?? [];
  const decision = DECISIONS.find((each) => each === word);
  if (key && decision) return [key, { decision, id }];
  throw new Refusal('invalid', `answer: "${answer}" is not like 7=add, 7=skip or 7=update`);
}
