import { shortened } from './bodies.ts';

/** In characters, for one government and country. Mexico's lists of states and their exceptions come near it. */
const LONGEST_REASONS = 2400;
const SHORTEST_PART = 80;
const MORE = '[…]';

/** The statements, each once, as far as there is room. What is cut off is marked, so that no list passes for whole. */
export function reasonsFrom(statements: string[]): string[] {
  const kept: string[] = [];
  let room = LONGEST_REASONS;
  for (const statement of new Set(statements.filter(Boolean))) {
    if (statement.length > room)
      return [...kept, room < SHORTEST_PART ? MORE : `${shortened(statement, room)} ${MORE}`];
    kept.push(statement);
    room -= statement.length;
  }
  return kept;
}

export function givesReason(statement: string): boolean {
  return /\b(due to|because of)\b/i.test(statement);
}
