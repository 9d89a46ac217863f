import { type Parsed, type ParsedItem, UnreadableReply } from '../source-kind.ts';

/** Items without a key are faults among others, but a sign of the wrong format when there are no others. */
export function recognised(items: ParsedItem[], expected: string): Parsed {
  if (items.length > 0 && items.every((item) => item.key === '')) throw wrongFormat(expected);
  return { items: items.map(requireKey), warnings: [] };
}

function requireKey(item: ParsedItem): ParsedItem {
  return item.key || item.problem ? item : { ...item, problem: 'The item has no id.' };
}

export function wrongFormat(expected: string): UnreadableReply {
  return new UnreadableReply(`The reply is not ${expected}. Check the source's kind and address.`);
}
