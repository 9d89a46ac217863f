import { inBatches } from '#server/platform/batches.ts';
import type { Alert } from '#shared/api/alerts.ts';
import { readCompanyText } from '#shared/companies/company-names.ts';
import { ownDomain } from '#shared/companies/own-domain.ts';
import { createPhraseIndex, wordsOf } from '#shared/words.ts';
import type { StoredWatch } from '../../watchlist/index.ts';

type Supplier = Extract<StoredWatch, { collection: 'suppliers' }>;

/** The surest first. */
const EVIDENCE = ['domain', 'name', 'name in text', 'name as domain', 'label in text'] as const;

export interface SupplierSign {
  supplier: Supplier;
  evidence: (typeof EVIDENCE)[number];
  /** The supplier's name or domain that was found. */
  found: string;
}

export function confidenceOf({ evidence }: SupplierSign): Alert['confidence'] {
  return evidence === 'domain' || evidence === 'name' ? 'strong' : 'possible';
}

/** Answers, for a title, every sign of a supplier in it, the surest first. A part of a word is never one. */
export type SupplierFinder = (title: string) => SupplierSign[];

export async function createSupplierFinder(suppliers: Supplier[]): Promise<SupplierFinder> {
  const phrases = createPhraseIndex<SupplierSign>();
  // These three are looked up with one "word": a whole name's key, a registrable domain, or a domain's label.
  const keys = createPhraseIndex<SupplierSign>();
  const domains = createPhraseIndex<SupplierSign>();
  const labels = createPhraseIndex<SupplierSign>();

  function add(supplier: Supplier): void {
    const { name, otherNames } = supplier.watch;
    for (const found of [name, ...otherNames]) {
      const text = readCompanyText(found);
      if (text.words.length === 0) continue;
      keys.add([text.key], { supplier, found, evidence: 'name' });
      phrases.add(text.coreWords, { supplier, found, evidence: 'name in text' });
      for (const label of text.asLabels) labels.add([label], { supplier, found, evidence: 'name as domain' });
    }
    for (const { registrable, label } of readCompanyText(ownDomain(supplier.watch) ?? '').domains) {
      domains.add([registrable], { supplier, found: registrable, evidence: 'domain' });
      phrases.add(wordsOf(label), { supplier, found: label, evidence: 'label in text' });
    }
  }
  for await (const batch of inBatches(suppliers, 200)) batch.forEach(add);

  return (title) => {
    if (suppliers.length === 0) return [];
    const text = readCompanyText(title);
    return [
      ...domains.foundIn(text.domains.map(({ registrable }) => registrable)),
      ...keys.foundIn([text.key]),
      ...phrases.foundIn(text.words),
      ...labels.foundIn(text.domains.map(({ label }) => label.replaceAll('-', ''))),
    ].sort((one, other) => EVIDENCE.indexOf(one.evidence) - EVIDENCE.indexOf(other.evidence));
  };
}
