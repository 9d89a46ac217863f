import type { AskReply, Citation } from '#shared/api/ask.ts';
import type { Findings } from './findings.ts';

const NOTHING = 'I found nothing on that in the portal. Try a country, an actor, a CVE id or a company.';
const QUOTING = 'I am quoting what the portal holds, not reasoning about it.';

/** A quoted "[2]" would pass for a citation, and a quoted line break for a fact of its own. */
const plain = (text: string): string => text.replace(/\[(\d+)\]/g, '($1)').replace(/\s+/g, ' ');

/** One line a fact, each ending in its citation's mark. An item that is cited twice keeps its number. */
export function numbered(findings: Findings): { lines: string[]; citations: Citation[] } {
  const citations: Citation[] = [];
  const lines = findings.map(({ text, citation }) => {
    if (!citation) return plain(text);
    const known = citations.findIndex(
      ({ collection, id }) => collection === citation.collection && id === citation.id,
    );
    return `• ${plain(text)} [${known >= 0 ? known + 1 : citations.push(citation)}]`;
  });
  return { lines, citations };
}

export function plainAnswer(findings: Findings): AskReply {
  const { lines, citations } = numbered(findings);
  const answer = lines.length > 0 ? [...lines, '', QUOTING].join('\n') : NOTHING;
  return { answer, citations, writtenBy: 'portal' };
}
