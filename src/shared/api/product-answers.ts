import { z } from 'zod';
import { MOST_PRODUCTS_ASKED } from '../watches/kinds.ts';
import { WATCH_FIELDS } from './watches.ts';

const askedProduct = WATCH_FIELDS.products.extend({
  id: z.string().optional().describe('Of a stored product, whose ruled-out matches are then left out'),
});
export type AskedProduct = z.infer<typeof askedProduct>;

export const productQuestion = z.object({ products: z.array(askedProduct).max(MOST_PRODUCTS_ASKED) });

/** A product as the catalogue of exploited vulnerabilities writes it, with a count of its entries. */
const catalogueProduct = z.object({ vendor: z.string(), product: z.string(), count: z.number() });

const productAnswer = z.object({
  strong: z.number().describe('Entries that are about the product'),
  possible: z.number().describe('Entries that may be'),
  matches: z.array(catalogueProduct.extend({ confidence: z.enum(['strong', 'possible']) })),
  nearest: z
    .array(z.object({ name: z.string(), count: z.number() }))
    .describe('If no match is strong: names from the catalogue, any of which can be added to `otherNames`'),
});
export type ProductAnswer = z.infer<typeof productAnswer>;

export const productAnswers = z.object({
  catalogueSize: z
    .number()
    .describe('0 until the catalogue has been collected. Nothing can match before then'),
  items: z.array(productAnswer).describe('One for each product, in their order'),
});
export type ProductAnswers = z.infer<typeof productAnswers>;
