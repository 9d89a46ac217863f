import { textAt } from '#shared/fields.ts';
import type { Rule } from './match.ts';
import { confidenceOf, type SupplierSign } from './suppliers/supplier-signs.ts';

const WHY: Record<SupplierSign['evidence'], (found: string) => string> = {
  domain: (found) => `it has the domain ${found}`,
  name: () => 'the name is the same',
  'similar name': (found) => `the name is nearly the same as "${found}"`,
  'name in text': (found) => `"${found}" is part of the name`,
  'name as domain': (found) => `the domain spells "${found}"`,
  'label in text': (found) => `"${found}", from its domain, is part of the name`,
};

export const victimRule: Rule = (_watches, findSuppliers) => {
  return (item) =>
    findSuppliers(textAt(item, 'victim')).map((sign) => {
      const confidence = confidenceOf(sign);
      const group = textAt(item, 'group') || 'A ransomware group';
      const victim = confidence === 'strong' ? 'our supplier' : 'a victim that may be our supplier';
      return {
        watch: sign.supplier,
        confidence,
        level: confidence === 'strong' ? 'severe' : 'moderate',
        reason: `${group} claims ${victim} ${sign.supplier.watch.name}: ${WHY[sign.evidence](sign.found)}`,
      };
    });
};
